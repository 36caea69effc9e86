libcommand_a_SOURCES += \
	%D%/annotations.c %D%/annotations.h \
	%D%/builder.c %D%/builder.h \
	%D%/compilations.c %D%/compilations.h \
	%D%/decisions.c %D%/decisions.h \
	%D%/edit.c %D%/edit.h \
	%D%/filter.c %D%/filter.h \
	%D%/method_index.c %D%/method_index.h \
	%D%/name_index.c %D%/name_index.h \
	%D%/names.c %D%/names.h \
	%D%/path.c %D%/path.h \
	%D%/pattern_items.c %D%/pattern_items.h \
	%D%/profiles.c %D%/profiles.h \
	%D%/rule_matches.c %D%/rule_matches.h \
	%D%/rule_parts.c %D%/rule_parts.h \
	%D%/source.c %D%/source.h \
	%D%/suggestions.c %D%/suggestions.h \
	%D%/tree.c %D%/tree.h
