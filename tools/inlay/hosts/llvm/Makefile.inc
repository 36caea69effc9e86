libcommand_a_SOURCES += \
	%D%/host.c \
	%D%/warnings.c %D%/warnings.h
