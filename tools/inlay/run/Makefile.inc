libcommand_a_SOURCES += \
	%D%/audit.c %D%/audit.h \
	%D%/child.c %D%/child.h \
	%D%/journals.c %D%/journals.h \
	%D%/recording.c %D%/recording.h \
	%D%/run.c %D%/run.h
