libcommand_a_SOURCES += \
	%D%/budget.c \
	%D%/compile_time.c \
	%D%/diagnosis.c %D%/diagnosis.h \
	%D%/finding.h \
	%D%/findings.c %D%/findings.h \
	%D%/general.h \
	%D%/refused_call.c \
	%D%/sampled_run.c %D%/sampled_run.h
