EXTRA_DIST += tools/dev tools/dev.d tools/package tools/rooms

# The man page comes from running the command, which a cross build cannot do.
manual_tools = tools/manual tools/manual.d/help.awk tools/manual.d/man.awk tools/manual.d/markdown.awk
EXTRA_DIST += $(manual_tools) tools/manual.d/reasons.jq
CLEANFILES += inlay.1
if !CROSS_COMPILING
man_MANS = inlay.1
endif
inlay.1: inlay$(EXEEXT) $(manual_tools)
	$(AM_V_GEN)$(srcdir)/tools/manual man ./inlay$(EXEEXT) >$@.new && mv $@.new $@

# Help and messages name the manual's pages by their paths from the README.
manual_files = cd $(srcdir) && find README.md docs -type f
install-data-local:
	for page in `$(manual_files)`; do \
	    $(MKDIR_P) "$(DESTDIR)$(docdir)/`dirname $$page`" && \
	    $(INSTALL_DATA) "$(srcdir)/$$page" "$(DESTDIR)$(docdir)/$$page" || exit; \
	done
uninstall-local:
	for page in `$(manual_files)`; do rm -f "$(DESTDIR)$(docdir)/$$page"; done

# The completions come from running the command too. Each goes where its shell looks when the prefix is /usr/local.
bash_completiondir = $(datadir)/bash-completion/completions
zsh_completiondir = $(datadir)/zsh/site-functions
fish_completiondir = $(datadir)/fish/vendor_completions.d
completions = completions/bash/inlay completions/zsh/_inlay completions/fish/inlay.fish
CLEANFILES += $(completions)
if !CROSS_COMPILING
bash_completion_DATA = completions/bash/inlay
zsh_completion_DATA = completions/zsh/_inlay
fish_completion_DATA = completions/fish/inlay.fish
endif
$(completions): inlay$(EXEEXT)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && ./inlay$(EXEEXT) completion `basename $(@D)` >$@.new && mv $@.new $@

include %D%/inlay/Makefile.inc
include %D%/modules/Makefile.inc
