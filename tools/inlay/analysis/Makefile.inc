libcommand_a_SOURCES += \
	%D%/dead_entries.c %D%/dead_entries.h \
	%D%/expectations.c %D%/expectations.h \
	%D%/reason_search.c %D%/reason_search.h \
	%D%/stats.c %D%/stats.h \
	%D%/tiers.c %D%/tiers.h
