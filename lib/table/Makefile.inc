libcode_la_SOURCES += \
	%D%/builder.c %D%/builder.h \
	%D%/directory.c %D%/directory.h \
	%D%/draft.h \
	%D%/finish.c \
	%D%/index.c %D%/index.h \
	%D%/layout.h \
	%D%/lookup.c %D%/lookup.h \
	%D%/name.c %D%/name.h \
	%D%/strings.c %D%/strings.h \
	%D%/table.c \
	%D%/validate.c %D%/validate.h \
	%D%/words.c %D%/words.h
