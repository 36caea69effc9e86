libcommand_a_SOURCES += \
	%D%/environment.c %D%/environment.h \
	%D%/host.c \
	%D%/name_keys.c %D%/name_keys.h \
	%D%/warnings.c %D%/warnings.h
