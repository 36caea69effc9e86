libcommand_a_SOURCES += \
	%D%/columns.c \
	%D%/contents.h \
	%D%/data.c %D%/data.h \
	%D%/dictionary.c %D%/dictionary.h \
	%D%/difference.c \
	%D%/excerpts.c %D%/excerpts.h \
	%D%/flame.c \
	%D%/forest.c %D%/forest.h \
	%D%/frame_places.c %D%/frame_places.h \
	%D%/hot_code.c \
	%D%/labels.c %D%/labels.h \
	%D%/methods.c %D%/methods.h \
	%D%/page.c %D%/page.h \
	%D%/paths.c %D%/paths.h \
	%D%/source_files.c %D%/source_files.h \
	%D%/template.h \
	%D%/why.c \
	%D%/writer.h

page_sources = \
	%D%/web/page.html \
	%D%/web/theme.css %D%/web/frame.css %D%/web/lists.css %D%/web/method.css %D%/web/heat.css \
	%D%/web/call_panel.js \
	%D%/web/calls_view.js \
	%D%/web/changes_view.js \
	%D%/web/chart.js \
	%D%/web/code_view.js \
	%D%/web/dom.js \
	%D%/web/experiment_view.js \
	%D%/web/findings.js \
	%D%/web/flame_view.js \
	%D%/web/icicle.js \
	%D%/web/listing.js \
	%D%/web/main.js \
	%D%/web/marks.js \
	%D%/web/memory.js \
	%D%/web/method_view.js \
	%D%/web/methods_view.js \
	%D%/web/name_parts.js \
	%D%/web/node_keys.js \
	%D%/web/overview.js \
	%D%/web/recording.js \
	%D%/web/route.js \
	%D%/web/rules.js \
	%D%/web/search.js \
	%D%/web/searched_list.js \
	%D%/web/tree.js \
	%D%/web/widgets.js \
	%D%/web/words.js

nodist_libcommand_a_SOURCES = page_template.c
CLEANFILES += page_template.c
EXTRA_DIST += %D%/embed.sh $(page_sources)
page_template.c: %D%/embed.sh $(page_sources)
	$(AM_V_GEN)$(SHELL) $(srcdir)/%D%/embed.sh $(srcdir)/%D%/web >$@.new && mv $@.new $@
