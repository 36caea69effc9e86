libcommand_a_SOURCES += \
	%D%/advice.c %D%/advice.h \
	%D%/causes.c %D%/causes.h \
	%D%/code_sizes.c %D%/code_sizes.h \
	%D%/dead_entries.c %D%/dead_entries.h \
	%D%/expectations.c %D%/expectations.h \
	%D%/forces.c %D%/forces.h \
	%D%/guards.c %D%/guards.h \
	%D%/heat.c %D%/heat.h \
	%D%/method_patterns.c %D%/method_patterns.h \
	%D%/reason_search.c %D%/reason_search.h \
	%D%/refusals.c %D%/refusals.h \
	%D%/rule_scan.c %D%/rule_scan.h \
	%D%/site_ranks.c %D%/site_ranks.h \
	%D%/stats.c %D%/stats.h \
	%D%/tiers.c %D%/tiers.h

include %D%/findings/Makefile.inc
include %D%/time/Makefile.inc
