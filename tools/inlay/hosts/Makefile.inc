libcommand_a_SOURCES += \
	%D%/cxx_name_keys.c %D%/cxx_name_keys.h \
	%D%/hosts.c %D%/hosts.h \
	%D%/own.c \
	%D%/unknown.c

include %D%/dotnet/Makefile.inc
