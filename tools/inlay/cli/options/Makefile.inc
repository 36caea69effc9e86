libcommand_a_SOURCES += \
	%D%/chosen_cases.c %D%/chosen_cases.h \
	%D%/filter_options.c %D%/filter_options.h \
	%D%/host_options.c %D%/host_options.h \
	%D%/rule_options.c %D%/rule_options.h \
	%D%/running.c %D%/running.h \
	%D%/script_or_run.c %D%/script_or_run.h \
	%D%/timing.c %D%/timing.h
