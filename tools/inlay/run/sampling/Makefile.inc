libcommand_a_SOURCES += \
	tools/modules/sample_request.c tools/modules/sample_request.h \
	%D%/address_space.c %D%/address_space.h \
	%D%/layout.h \
	%D%/machine.h %D%/x64.c \
	%D%/pace.c %D%/pace.h \
	%D%/raw_samples.c %D%/raw_samples.h \
	%D%/returns.h %D%/x64_returns.c \
	%D%/rounds.c %D%/rounds.h \
	%D%/sample_file.c %D%/sample_file.h \
	%D%/sampler.c %D%/sampler.h \
	%D%/stack_walk.c %D%/stack_walk.h \
	%D%/system_calls.c %D%/system_calls.h \
	%D%/target.c %D%/target.h \
	%D%/calls.h %D%/x64_calls.c \
	%D%/threads.c %D%/threads.h \
	%D%/tracing.c %D%/tracing.h
