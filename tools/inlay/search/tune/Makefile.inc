libcommand_a_SOURCES += \
	%D%/candidates.c %D%/candidates.h \
	%D%/effects.c %D%/effects.h \
	%D%/rule_search.c %D%/rule_search.h \
	%D%/tuning.c %D%/tuning.h
