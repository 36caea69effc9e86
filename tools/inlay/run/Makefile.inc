libcommand_a_SOURCES += \
	%D%/benchmark.c %D%/benchmark.h \
	%D%/child.c %D%/child.h \
	%D%/environment.c %D%/environment.h \
	%D%/files.c %D%/files.h \
	%D%/group_signals.c %D%/group_signals.h \
	%D%/host.c %D%/host.h \
	%D%/input.c %D%/input.h \
	%D%/journalled_methods.c %D%/journalled_methods.h \
	%D%/journals.c %D%/journals.h \
	%D%/missed_processes.c %D%/missed_processes.h \
	%D%/process_result.c %D%/process_result.h \
	%D%/processes.c %D%/processes.h \
	%D%/recording.c %D%/recording.h \
	%D%/run.c %D%/run.h \
	%D%/run_state.c %D%/run_state.h \
	%D%/scratch.c %D%/scratch.h \
	%D%/sealed.c %D%/sealed.h \
	%D%/signals.c %D%/signals.h

include %D%/sampling/Makefile.inc
include %D%/audit/Makefile.inc
