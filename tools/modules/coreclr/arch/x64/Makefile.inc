# Tests link these two without the rest.
coreclr_finish_call = %D%/finish_call.S
coreclr_forwarders = %D%/proxy.S
coreclr_arch_sources = $(coreclr_finish_call) $(coreclr_forwarders) \
	%D%/entry_points.c \
	%D%/instruction_sets.c \
	%D%/preload.S \
	%D%/prologs.c
