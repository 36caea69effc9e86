libcommand_a_SOURCES += \
	%D%/host.c \
	%D%/namesakes.c %D%/namesakes.h \
	%D%/warnings.c %D%/warnings.h
