if CORECLR
pkglib_LTLIBRARIES += inlay-coreclr.la
endif
inlay_coreclr_la_SOURCES = \
	%D%/aliases.c %D%/aliases.h \
	%D%/arena.c %D%/arena.h \
	%D%/assemblies.c %D%/assemblies.h \
	%D%/calls.h \
	%D%/causes.c %D%/causes.h \
	%D%/compilation.h \
	%D%/guess.c %D%/guess.h \
	%D%/hooks.c %D%/hooks.h \
	%D%/il.c %D%/il.h \
	%D%/jit.h \
	%D%/journal.c %D%/journal.h \
	%D%/loader.c \
	%D%/methods.c %D%/methods.h \
	%D%/patch.c %D%/patch.h \
	%D%/preload.S \
	%D%/process.c %D%/process.h \
	%D%/processor.c %D%/processor.h \
	%D%/proxy.S %D%/proxy.h \
	%D%/recording.c %D%/recording.h \
	%D%/results.c %D%/results.h \
	%D%/runtime_config.c %D%/runtime_config.h \
	%D%/runtime_settings.c %D%/runtime_settings.h \
	%D%/runtimes.c \
	%D%/session.c %D%/session.h \
	%D%/sites.c %D%/sites.h \
	%D%/steering.c %D%/steering.h \
	%D%/terms.h \
	%D%/names/generated.c %D%/names/generated.h \
	%D%/names/naming.c %D%/names/naming.h \
	%D%/names/permanent.c %D%/names/permanent.h \
	%D%/names/printing.c %D%/names/printing.h \
	%D%/names/types.c %D%/names/types.h \
	%D%/profiles/helpers.c %D%/profiles/helpers.h \
	%D%/profiles/histograms.c %D%/profiles/histograms.h \
	%D%/profiles/listener.c %D%/profiles/listener.h \
	%D%/profiles/profile.c %D%/profiles/profile.h \
	%D%/profiles/profiles.c %D%/profiles/profiles.h \
	%D%/profiles/state_hooks.c %D%/profiles/state_hooks.h \
	%D%/profiles/statics.c %D%/profiles/statics.h \
	%D%/sampling/placement.c %D%/sampling/placement.h \
	%D%/sampling/sampler.c %D%/sampling/sampler.h \
	%D%/sampling/thread_timers.c %D%/sampling/thread_timers.h \
	%D%/symbols/cursor.h \
	%D%/symbols/pdb_copy.c %D%/symbols/pdb_copy.h \
	%D%/symbols/pe.c %D%/symbols/pe.h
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
