libcommand_a_SOURCES += \
	%D%/allocations.c %D%/allocations.h \
	%D%/builds.c %D%/builds.h \
	%D%/built_files.c %D%/built_files.h \
	%D%/case_timing.c %D%/case_timing.h \
	%D%/changes.c %D%/changes.h \
	%D%/code_size.c %D%/code_size.h \
	%D%/comparison.c %D%/comparison.h \
	%D%/experiment.c %D%/experiment.h \
	%D%/harness.c %D%/harness.h \
	%D%/metric.c %D%/metric.h \
	%D%/refused_forces.c %D%/refused_forces.h \
	%D%/speedup.c %D%/speedup.h \
	%D%/stopwatch.c %D%/stopwatch.h
