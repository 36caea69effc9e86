inlay_SOURCES += \
	%D%/bisect.c \
	%D%/check.c \
	%D%/completion.c \
	%D%/convert.c \
	%D%/diff.c \
	%D%/edit.c \
	%D%/expect.c \
	%D%/explain.c \
	%D%/explore.c \
	%D%/groups.c %D%/groups.h \
	%D%/heat.c \
	%D%/query.c \
	%D%/rebase.c \
	%D%/record.c \
	%D%/replay.c \
	%D%/show.c \
	%D%/snapshot.c \
	%D%/stats.c \
	%D%/try.c \
	%D%/try_sides.c %D%/try_sides.h \
	%D%/tune.c \
	%D%/why.c \
	%D%/why_check.c %D%/why_check.h
