# The command: its frame, query, stats and check.
inlay_SOURCES += \
	tools/inlay/arguments.c \
	tools/inlay/check.c \
	tools/inlay/cli.h \
	tools/inlay/frame.h \
	tools/inlay/help.c \
	tools/inlay/lines.c \
	tools/inlay/lines.h \
	tools/inlay/main.c \
	tools/inlay/memory.c \
	tools/inlay/message.c \
	tools/inlay/query.c \
	tools/inlay/script.c \
	tools/inlay/stats.c \
	tools/inlay/text.c \
	tools/inlay/tree.c \
	tools/inlay/tree.h

command_tests = tests/cli/check.sh tests/cli/frame.sh tests/cli/query.sh tests/cli/stats.sh
TESTS += $(command_tests)
EXTRA_DIST += $(command_tests)
