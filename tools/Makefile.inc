EXTRA_DIST += tools/dev tools/dev.d tools/rooms

# The man page comes from running the command, which a cross build cannot do.
manual_tools = tools/manual tools/manual.d/help.awk tools/manual.d/man.awk tools/manual.d/markdown.awk
EXTRA_DIST += $(manual_tools) tools/manual.d/reasons.jq
CLEANFILES += inlay.1
if !CROSS_COMPILING
man_MANS = inlay.1
endif
inlay.1: inlay$(EXEEXT) $(manual_tools)
	$(AM_V_GEN)$(srcdir)/tools/manual man ./inlay$(EXEEXT) >$@.new && mv $@.new $@

include %D%/inlay/Makefile.inc
include %D%/modules/Makefile.inc
