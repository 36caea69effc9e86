libcommand_a_SOURCES += \
	%D%/benchmark.c %D%/benchmark.h \
	%D%/case_names.c %D%/case_names.h \
	%D%/harness_frames.c %D%/harness_frames.h \
	%D%/harness_log.c %D%/harness_log.h
