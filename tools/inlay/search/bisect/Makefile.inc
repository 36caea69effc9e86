libcommand_a_SOURCES += \
	%D%/bisection.c %D%/bisection.h \
	%D%/culprits.c %D%/culprits.h \
	%D%/suspect_roots.c %D%/suspect_roots.h \
	%D%/trial.c %D%/trial.h \
	%D%/trial_scripts.c %D%/trial_scripts.h
