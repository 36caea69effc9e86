libcommand_a_SOURCES += \
	%D%/hosts.c %D%/hosts.h \
	%D%/unknown.c

include %D%/dotnet/Makefile.inc
