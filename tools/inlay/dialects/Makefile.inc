libcommand_a_SOURCES += \
	%D%/cxx_name_keys.c %D%/cxx_name_keys.h \
	%D%/dialect.c %D%/dialect.h \
	%D%/edit_reasons.h \
	%D%/name_keys.h \
	%D%/reason.c %D%/reason.h

include %D%/dotnet/Makefile.inc
include %D%/llvm/Makefile.inc
include %D%/plain/Makefile.inc
