libcommand_a_SOURCES += \
	%D%/dialect.c \
	%D%/reasons.c %D%/reasons.h

EXTRA_DIST += %D%/terms.txt
