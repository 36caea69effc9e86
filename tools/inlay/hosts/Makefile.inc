libcommand_a_SOURCES += \
	%D%/derived_journal.c %D%/derived_journal.h \
	%D%/embedded.c %D%/embedded.h \
	%D%/hosts.c %D%/hosts.h \
	%D%/module_file.c %D%/module_file.h

include %D%/dotnet/Makefile.inc
include %D%/llvm/Makefile.inc
include %D%/own/Makefile.inc
