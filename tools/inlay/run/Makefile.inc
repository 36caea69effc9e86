libcommand_a_SOURCES += \
	%D%/audit.c %D%/audit.h \
	%D%/child.c %D%/child.h \
	%D%/code_map.c %D%/code_map.h \
	%D%/coverage.c %D%/coverage.h \
	%D%/derived_journal.c %D%/derived_journal.h \
	%D%/embedded.c %D%/embedded.h \
	%D%/ending.c %D%/ending.h \
	%D%/environment.c %D%/environment.h \
	%D%/files.c %D%/files.h \
	%D%/host.h \
	%D%/input.c %D%/input.h \
	%D%/itemised_rules.c %D%/itemised_rules.h \
	%D%/journals.c %D%/journals.h \
	%D%/missed_processes.c %D%/missed_processes.h \
	%D%/processes.c %D%/processes.h \
	%D%/reason.c %D%/reason.h \
	%D%/recording.c %D%/recording.h \
	%D%/replay_verdict.c %D%/replay_verdict.h \
	%D%/run.c %D%/run.h \
	%D%/sampled_calls.c %D%/sampled_calls.h \
	%D%/sampled_targets.c %D%/sampled_targets.h \
	%D%/samples.c %D%/samples.h \
	%D%/scratch.c %D%/scratch.h \
	%D%/sealed.c %D%/sealed.h \
	%D%/signal_probe.c %D%/signal_probe.h \
	%D%/signals.c %D%/signals.h

include %D%/sampling/Makefile.inc
