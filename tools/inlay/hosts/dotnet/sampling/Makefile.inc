libcommand_a_SOURCES += \
	%D%/code_map.c %D%/code_map.h \
	%D%/recorded_samples.c %D%/recorded_samples.h \
	%D%/sampled_calls.c %D%/sampled_calls.h \
	%D%/sampled_targets.c %D%/sampled_targets.h \
	%D%/samples.c %D%/samples.h
