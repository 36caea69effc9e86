libcode_la_SOURCES += \
	%D%/arrange.c %D%/arrange.h \
	%D%/builder.c %D%/builder.h \
	%D%/copy.c \
	%D%/directory.c %D%/directory.h \
	%D%/builder_state.h \
	%D%/fallbacks.h \
	%D%/finish.c %D%/finish.h \
	%D%/index.c %D%/index.h \
	%D%/index_layout.h \
	%D%/layout.h \
	%D%/lookup.c %D%/lookup.h \
	%D%/name.c %D%/name.h \
	%D%/rivals.c %D%/rivals.h \
	%D%/sizes.c %D%/sizes.h \
	%D%/string_hash.h \
	%D%/strings.c %D%/strings.h \
	%D%/table.c %D%/table.h \
	%D%/validate.c %D%/validate.h \
	%D%/wide_groups.c %D%/wide_groups.h \
	%D%/words.c %D%/words.h

include %D%/rules/Makefile.inc
