libcommand_a_SOURCES += \
	%D%/bisection.c %D%/bisection.h \
	%D%/candidates.c %D%/candidates.h \
	%D%/changes.c %D%/changes.h \
	%D%/culprits.c %D%/culprits.h \
	%D%/effects.c %D%/effects.h \
	%D%/experiment.c %D%/experiment.h \
	%D%/lineup.c %D%/lineup.h \
	%D%/metric.c %D%/metric.h \
	%D%/rule_search.c %D%/rule_search.h \
	%D%/speedup.c %D%/speedup.h \
	%D%/stopwatch.c %D%/stopwatch.h \
	%D%/trial.c %D%/trial.h \
	%D%/tuning.c %D%/tuning.h \
	%D%/usual_output.c %D%/usual_output.h \
	%D%/witnesses.c %D%/witnesses.h
