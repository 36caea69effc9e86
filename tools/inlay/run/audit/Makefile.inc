libcommand_a_SOURCES += \
	%D%/audit.c %D%/audit.h \
	%D%/coverage.c %D%/coverage.h \
	%D%/itemised_rules.c %D%/itemised_rules.h \
	%D%/replay_verdict.c %D%/replay_verdict.h
