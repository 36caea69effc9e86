libcommand_a_SOURCES += \
	%D%/call_rules.c %D%/call_rules.h \
	%D%/line_rules.c %D%/line_rules.h \
	%D%/rule_matches.c %D%/rule_matches.h \
	%D%/rule_parts.c %D%/rule_parts.h \
	%D%/rules.c %D%/rules.h
