libcommand_a_SOURCES += \
	%D%/bisection.c %D%/bisection.h \
	%D%/culprits.c %D%/culprits.h \
	%D%/lineup.c %D%/lineup.h \
	%D%/trial.c %D%/trial.h
