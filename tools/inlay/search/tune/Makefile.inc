libcommand_a_SOURCES += \
	%D%/candidates.c %D%/candidates.h \
	%D%/case_trials.c %D%/case_trials.h \
	%D%/effects.c %D%/effects.h \
	%D%/remedy.c %D%/remedy.h \
	%D%/rule_search.c %D%/rule_search.h \
	%D%/search_request.h \
	%D%/searcher.c %D%/searcher.h \
	%D%/stalls.c %D%/stalls.h \
	%D%/time_plan.c %D%/time_plan.h \
	%D%/tuning.c %D%/tuning.h \
	%D%/vetoes.c %D%/vetoes.h
