libcommand_a_SOURCES += \
	%D%/allocation.c %D%/allocation.h \
	%D%/compilations.c %D%/compilations.h \
	%D%/conditions.c %D%/conditions.h \
	%D%/environment.c %D%/environment.h \
	%D%/help.c %D%/help.h \
	%D%/host.c \
	%D%/listings.c %D%/listings.h \
	%D%/script.c %D%/script.h \
	%D%/warnings.c %D%/warnings.h

include %D%/benchmarks/Makefile.inc
include %D%/symbols/Makefile.inc
include %D%/sampling/Makefile.inc
