libcommand_a_SOURCES += \
	%D%/code_costs.c %D%/code_costs.h \
	%D%/frame_owners.c %D%/frame_owners.h \
	%D%/hot_methods.c %D%/hot_methods.h \
	%D%/instructions.c %D%/instructions.h \
	%D%/stacks.c %D%/stacks.h \
	%D%/tallies.c %D%/tallies.h
