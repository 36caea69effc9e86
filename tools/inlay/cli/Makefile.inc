libcommand_a_SOURCES += \
	%D%/arguments.c %D%/arguments.h \
	%D%/chosen_cases.c %D%/chosen_cases.h \
	%D%/command_line.c %D%/command_line.h \
	%D%/completion.c %D%/completion.h \
	%D%/completion_scripts.c \
	%D%/exit.c %D%/exit.h \
	%D%/filter_options.c %D%/filter_options.h \
	%D%/forms.c %D%/forms.h \
	%D%/help.c %D%/help.h \
	%D%/host_options.c %D%/host_options.h \
	%D%/output.c %D%/output.h \
	%D%/page_parts.c %D%/page_parts.h \
	%D%/page_words.c %D%/page_words.h \
	%D%/query_path.c %D%/query_path.h \
	%D%/query_pool.c %D%/query_pool.h \
	%D%/recordings.c %D%/recordings.h \
	%D%/rule_options.c %D%/rule_options.h \
	%D%/running.c %D%/running.h \
	%D%/scripts.c %D%/scripts.h \
	%D%/script_or_run.c %D%/script_or_run.h \
	%D%/timing.c %D%/timing.h
