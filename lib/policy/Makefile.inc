libcode_la_SOURCES += \
	%D%/compilation.c \
	%D%/decision.c \
	%D%/log.c %D%/log.h \
	%D%/record.c %D%/record.h \
	%D%/recorder.c %D%/recorder.h \
	%D%/report.c \
	%D%/setup.c \
	%D%/state.h \
	%D%/verdict.c

include %D%/legacy/Makefile.inc
