libcommand_a_SOURCES += \
	%D%/annotations.c %D%/annotations.h \
	%D%/bottom_up_facts.c %D%/bottom_up_facts.h \
	%D%/builder.c %D%/builder.h \
	%D%/cases.c %D%/cases.h \
	%D%/compilations.c %D%/compilations.h \
	%D%/decisions.c %D%/decisions.h \
	%D%/edit.c %D%/edit.h \
	%D%/facts.c %D%/facts.h \
	%D%/filter.c %D%/filter.h \
	%D%/method_index.c %D%/method_index.h \
	%D%/nested.c %D%/nested.h \
	%D%/origins.c %D%/origins.h \
	%D%/path.c %D%/path.h \
	%D%/profiles.c %D%/profiles.h \
	%D%/recorded_processes.c %D%/recorded_processes.h \
	%D%/sampled_lists.c %D%/sampled_lists.h \
	%D%/source.c %D%/source.h \
	%D%/time/stored_time.c %D%/time/stored_time.h \
	%D%/time/time_tree.c %D%/time/time_tree.h \
	%D%/time/window.c %D%/time/window.h \
	%D%/time/window_facts.c %D%/time/window_facts.h \
	%D%/tree.c %D%/tree.h \
	%D%/true_reasons.c %D%/true_reasons.h
include %D%/rules/Makefile.inc
include %D%/names/Makefile.inc
