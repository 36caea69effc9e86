libcommand_a_SOURCES += \
	%D%/columns.c %D%/columns.h \
	%D%/data.c %D%/data.h \
	%D%/dictionary.c %D%/dictionary.h \
	%D%/excerpts.c %D%/excerpts.h \
	%D%/forest.c %D%/forest.h \
	%D%/page.c %D%/page.h \
	%D%/paths.c %D%/paths.h \
	%D%/source_files.c %D%/source_files.h \
	%D%/template.h

page_sources = \
	%D%/web/page.html \
	%D%/web/theme.css %D%/web/frame.css %D%/web/lists.css %D%/web/method.css \
	%D%/web/call_panel.js \
	%D%/web/calls_view.js \
	%D%/web/changes_view.js \
	%D%/web/chart.js \
	%D%/web/dom.js \
	%D%/web/experiment_view.js \
	%D%/web/listing.js \
	%D%/web/main.js \
	%D%/web/marks.js \
	%D%/web/method_view.js \
	%D%/web/methods_view.js \
	%D%/web/overview.js \
	%D%/web/recording.js \
	%D%/web/route.js \
	%D%/web/rules.js \
	%D%/web/tree.js \
	%D%/web/widgets.js \
	%D%/web/words.js

nodist_libcommand_a_SOURCES = page_template.c
CLEANFILES += page_template.c
EXTRA_DIST += %D%/embed.sh $(page_sources)
page_template.c: %D%/embed.sh $(page_sources)
	$(AM_V_GEN)$(SHELL) $(srcdir)/%D%/embed.sh $(srcdir)/%D%/web >$@.new && mv $@.new $@
