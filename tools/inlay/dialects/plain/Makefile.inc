libcommand_a_SOURCES += \
	%D%/dialect.c %D%/dialect.h
