libcommand_a_SOURCES += \
	%D%/exact_patterns.c %D%/exact_patterns.h \
	%D%/name_index.c %D%/name_index.h \
	%D%/names.c %D%/names.h \
	%D%/pattern_items.c %D%/pattern_items.h \
	%D%/short_names.c %D%/short_names.h \
	%D%/suggestions.c %D%/suggestions.h
