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

command_tests = tests/cli/check.sh tests/cli/frame.sh tests/cli/manual.sh tests/cli/query.sh tests/cli/stats.sh
TESTS += $(command_tests)
EXTRA_DIST += $(command_tests)

# The man page comes from running the command, which a cross build cannot do.
manual_tools = tools/manual tools/manual.d/help.awk tools/manual.d/man.awk tools/manual.d/markdown.awk
EXTRA_DIST += $(manual_tools)
CLEANFILES += inlay.1
if !CROSS_COMPILING
man_MANS = inlay.1
endif
inlay.1: inlay$(EXEEXT) $(manual_tools)
	$(AM_V_GEN)$(srcdir)/tools/manual man ./inlay$(EXEEXT) >$@.new && mv $@.new $@
