if CORECLR
pkglib_LTLIBRARIES += inlay-coreclr.la
endif
inlay_coreclr_la_SOURCES = \
	%D%/aliases.c %D%/aliases.h \
	%D%/arena.c %D%/arena.h \
	%D%/calls.h \
	%D%/compilation.h \
	%D%/guess.c %D%/guess.h \
	%D%/hooks.c %D%/hooks.h \
	%D%/il.c %D%/il.h \
	%D%/jit.h \
	%D%/journal.c %D%/journal.h \
	%D%/loader.c \
	%D%/methods.c %D%/methods.h \
	%D%/naming.c %D%/naming.h \
	%D%/patch.c %D%/patch.h \
	%D%/preload.S \
	%D%/process.c %D%/process.h \
	%D%/proxy.S %D%/proxy.h \
	%D%/results.c %D%/results.h \
	%D%/runtimes.c \
	%D%/session.c %D%/session.h \
	%D%/sites.c %D%/sites.h \
	%D%/steering.c %D%/steering.h \
	%D%/terms.h \
	%D%/types.c %D%/types.h
inlay_coreclr_la_SOURCES += tools/modules/notice.c
inlay_coreclr_la_CPPFLAGS = $(module_cppflags)
# The runtime's C++ exceptions unwind through the hooks.
inlay_coreclr_la_CFLAGS = $(AM_CFLAGS) -fexceptions -fno-semantic-interposition -fno-plt
inlay_coreclr_la_LIBADD = libcode.la -ldl
# The runtime unloads a profiler that declines, but the hook has to stay.
inlay_coreclr_la_LDFLAGS = -module -avoid-version -shared -Wl,-z,nodelete \
	-Wl,--version-script=$(srcdir)/%D%/module.map
EXTRA_inlay_coreclr_la_DEPENDENCIES = %D%/module.map
EXTRA_DIST += %D%/module.map
