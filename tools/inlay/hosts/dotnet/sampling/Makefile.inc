libcommand_a_SOURCES += \
	tools/modules/coreclr/il.c \
	%D%/code_map.c %D%/code_map.h \
	%D%/compiled_code.c %D%/compiled_code.h \
	%D%/helpers.c %D%/helpers.h \
	%D%/index_set.h \
	%D%/inlined_il.c %D%/inlined_il.h \
	%D%/machine_code.h %D%/x64/machine_code.c \
	%D%/memory_access.c %D%/memory_access.h \
	%D%/node_samples.c %D%/node_samples.h \
	%D%/operations.h \
	%D%/origins.c %D%/origins.h \
	%D%/other_frames.c %D%/other_frames.h \
	%D%/recorded_samples.c %D%/recorded_samples.h \
	%D%/sampled_calls.c %D%/sampled_calls.h \
	%D%/sampled_code.c %D%/sampled_code.h \
	%D%/sampled_targets.c %D%/sampled_targets.h \
	%D%/samples.c %D%/samples.h \
	%D%/stack_frames.c %D%/stack_frames.h \
	%D%/statement_reach.c %D%/statement_reach.h \
	%D%/tail_calls.c %D%/tail_calls.h \
	%D%/unlisted_calls.c %D%/unlisted_calls.h
