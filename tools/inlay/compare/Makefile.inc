libcommand_a_SOURCES += \
	%D%/alignment.c %D%/alignment.h \
	%D%/by_callee.c %D%/by_callee.h \
	%D%/callee_index.c %D%/callee_index.h \
	%D%/carried_patterns.c %D%/carried_patterns.h \
	%D%/carried_rules.c %D%/carried_rules.h \
	%D%/carried_steps.c %D%/carried_steps.h \
	%D%/difference.c %D%/difference.h \
	%D%/moved_calls.c %D%/moved_calls.h \
	%D%/pair_calls.c \
	%D%/pair_roots.c \
	%D%/pairing.c %D%/pairing.h \
	%D%/rebase.c %D%/rebase.h \
	%D%/time_changes.c %D%/time_changes.h
