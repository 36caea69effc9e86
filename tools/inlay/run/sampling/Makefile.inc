libcommand_a_SOURCES += \
	tools/modules/sample_request.c tools/modules/sample_request.h \
	%D%/address_space.c %D%/address_space.h \
	%D%/layout.h \
	%D%/machine.h %D%/x64.c \
	%D%/proc_threads.c %D%/proc_threads.h \
	%D%/raw_samples.c %D%/raw_samples.h \
	%D%/returns.h %D%/x64_returns.c \
	%D%/rounds.c %D%/rounds.h \
	%D%/sample_file.c %D%/sample_file.h \
	%D%/sampler.c %D%/sampler.h \
	%D%/stack_walk.c %D%/stack_walk.h \
	%D%/target.c %D%/target.h \
	%D%/calls.h %D%/x64_calls.c \
	%D%/stops/pace.c %D%/stops/pace.h \
	%D%/stops/stops.c %D%/stops/stops.h \
	%D%/stops/system_calls.c %D%/stops/system_calls.h \
	%D%/stops/threads.c %D%/stops/threads.h \
	%D%/stops/tracing.c %D%/stops/tracing.h \
	%D%/ticks/rings.c %D%/ticks/rings.h \
	%D%/ticks/ticks.c %D%/ticks/ticks.h \
	%D%/ticks/timers.c %D%/ticks/timers.h
