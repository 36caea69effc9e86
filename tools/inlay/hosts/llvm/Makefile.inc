libcommand_a_SOURCES += \
	%D%/host.c \
	%D%/reasons.c %D%/reasons.h \
	%D%/warnings.c %D%/warnings.h
