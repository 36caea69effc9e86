libcommand_a_SOURCES += \
	%D%/arguments.c %D%/arguments.h \
	%D%/command_line.c %D%/command_line.h \
	%D%/completion.c %D%/completion.h \
	%D%/completion_scripts.c \
	%D%/exit.c %D%/exit.h \
	%D%/forms.c %D%/forms.h \
	%D%/help.c %D%/help.h \
	%D%/output.c %D%/output.h \
	%D%/page_parts.c %D%/page_parts.h \
	%D%/page_words.c %D%/page_words.h \
	%D%/query_path.c %D%/query_path.h \
	%D%/query_pool.c %D%/query_pool.h \
	%D%/recordings.c %D%/recordings.h \
	%D%/scripts.c %D%/scripts.h
include %D%/options/Makefile.inc
