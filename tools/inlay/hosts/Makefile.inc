libcommand_a_SOURCES += \
	%D%/cxx_name_keys.c %D%/cxx_name_keys.h \
	%D%/hosts.c %D%/hosts.h \
	%D%/module_file.c %D%/module_file.h \
	%D%/own.c \
	%D%/unknown.c

include %D%/dotnet/Makefile.inc
include %D%/llvm/Makefile.inc
