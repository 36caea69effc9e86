libcommand_a_SOURCES += \
	%D%/arguments.c \
	%D%/cli.h \
	%D%/frame.h \
	%D%/help.c \
	%D%/rewrite.c %D%/rewrite.h \
	%D%/rule_options.c %D%/rule_options.h \
	%D%/script.c
