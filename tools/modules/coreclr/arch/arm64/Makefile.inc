# Tests link this one without the rest.
coreclr_forwarders = %D%/proxy.S
coreclr_arch_sources = $(coreclr_forwarders) \
	%D%/entry_points.c \
	%D%/instruction_sets.c \
	%D%/preload.S \
	%D%/unsampled.c
