libcode_la_SOURCES += \
	%D%/terms.c %D%/terms.h \
	%D%/exact.c %D%/exact.h \
	%D%/glob.c %D%/glob.h \
	%D%/path.c %D%/path.h \
	%D%/pattern.c %D%/pattern.h \
	%D%/rule_index.c %D%/rule_index.h \
	%D%/rule_search.c %D%/rule_search.h \
	%D%/spelling.c %D%/spelling.h \
	%D%/token.c %D%/token.h
