if CORECLR
pkglib_LTLIBRARIES += inlay-coreclr.la
endif

if ARM64
include %D%/arch/arm64/Makefile.inc
else
include %D%/arch/x64/Makefile.inc
endif
include %D%/versions/Makefile.inc

inlay_coreclr_la_SOURCES = $(coreclr_arch_sources) $(coreclr_version_sources) tools/modules/notice.c \
	tools/modules/link_tree.c tools/modules/sample_request.c \
	%D%/arena.c %D%/arena.h \
	%D%/compilation.h \
	%D%/il.c %D%/il.h \
	%D%/jit.h \
	%D%/methods.c %D%/methods.h \
	%D%/runtime_settings.c %D%/runtime_settings.h \
	%D%/steering.c %D%/steering.h \
	%D%/terms.h \
	%D%/arch/arch.h \
	%D%/benchmarks/harness.c %D%/benchmarks/harness.h \
	%D%/benchmarks/launch.c %D%/benchmarks/launch.h \
	%D%/benchmarks/log_lines.c %D%/benchmarks/log_lines.h \
	%D%/benchmarks/write_tap.c %D%/benchmarks/write_tap.h \
	%D%/evidence/escapes.c %D%/evidence/escapes.h \
	%D%/evidence/evidence.c %D%/evidence/evidence.h \
	%D%/evidence/il_traits.c %D%/evidence/il_traits.h \
	%D%/evidence/obstacles.c %D%/evidence/obstacles.h \
	%D%/evidence/tiers.c %D%/evidence/tiers.h \
	%D%/interception/hooks.c %D%/interception/hooks.h \
	%D%/interception/jit_patch.c %D%/interception/jit_patch.h \
	%D%/interception/loader.c \
	%D%/interception/proxy.h \
	%D%/names/generated_ids.c %D%/names/generated_ids.h \
	%D%/names/naming.c %D%/names/naming.h \
	%D%/names/permanent_cache.c %D%/names/permanent_cache.h \
	%D%/names/printing.c %D%/names/printing.h \
	%D%/names/types.c %D%/names/types.h \
	%D%/profiles/helper_calls.c %D%/profiles/helper_calls.h \
	%D%/profiles/histograms.c %D%/profiles/histograms.h \
	%D%/profiles/load_listener.c %D%/profiles/load_listener.h \
	%D%/profiles/profile.c %D%/profiles/profile.h \
	%D%/profiles/profiles.c %D%/profiles/profiles.h \
	%D%/profiles/state_hooks.c %D%/profiles/state_hooks.h \
	%D%/profiles/uninitialised_statics.c %D%/profiles/uninitialised_statics.h \
	%D%/results/assembly_paths.c %D%/results/assembly_paths.h \
	%D%/results/recorded_nodes.c %D%/results/recorded_nodes.h \
	%D%/results/recording.c %D%/results/recording.h \
	%D%/results/refusal_causes.c %D%/results/refusal_causes.h \
	%D%/results/results.c %D%/results/results.h \
	%D%/sampling/code_description.c %D%/sampling/code_description.h \
	%D%/sampling/code_record.h \
	%D%/sampling/helper_names.c %D%/sampling/helper_names.h \
	%D%/sampling/loops.c %D%/sampling/loops.h \
	%D%/session/allocation.c %D%/session/allocation.h \
	%D%/session/journal.c %D%/session/journal.h \
	%D%/session/process.c %D%/session/process.h \
	%D%/session/restart.c %D%/session/restart.h \
	%D%/session/runtime_config.c %D%/session/runtime_config.h \
	%D%/session/session.c %D%/session/session.h \
	%D%/sites/array_stores.c %D%/sites/array_stores.h \
	%D%/sites/call_tree.h \
	%D%/sites/il_aliases.c %D%/sites/il_aliases.h \
	%D%/sites/site_guess.c %D%/sites/site_guess.h \
	%D%/sites/sites.c %D%/sites/sites.h \
	%D%/symbols/cursor.h \
	%D%/symbols/pdb_copy.c %D%/symbols/pdb_copy.h \
	%D%/symbols/pe.c %D%/symbols/pe.h
inlay_coreclr_la_CPPFLAGS = $(module_cppflags)
# The runtime's C++ exceptions unwind through the hooks.
# A sampled stack passes through our hooks by their frame pointers.
inlay_coreclr_la_CFLAGS = $(AM_CFLAGS) -fexceptions -fno-semantic-interposition -fno-plt -fno-omit-frame-pointer
inlay_coreclr_la_LIBADD = libcode.la -ldl
# The runtime unloads a profiler that declines, but the hook has to stay.
inlay_coreclr_la_LDFLAGS = -module -avoid-version -shared -Wl,-z,nodelete \
	-Wl,--version-script=$(srcdir)/%D%/module.map
EXTRA_inlay_coreclr_la_DEPENDENCIES = %D%/module.map
EXTRA_DIST += %D%/module.map
