# The .NET module, with record and replay.
if CORECLR
pkglib_LTLIBRARIES = inlay-coreclr.la
inlay_coreclr_la_SOURCES = \
	tools/coreclr/aliases.c \
	tools/coreclr/aliases.h \
	tools/coreclr/arena.c \
	tools/coreclr/arena.h \
	tools/coreclr/calls.h \
	tools/coreclr/compilation.h \
	tools/coreclr/guess.c \
	tools/coreclr/guess.h \
	tools/coreclr/hooks.c \
	tools/coreclr/hooks.h \
	tools/coreclr/il.c \
	tools/coreclr/il.h \
	tools/coreclr/jit.h \
	tools/coreclr/journal.c \
	tools/coreclr/journal.h \
	tools/coreclr/loader.c \
	tools/coreclr/methods.c \
	tools/coreclr/methods.h \
	tools/coreclr/naming.c \
	tools/coreclr/naming.h \
	tools/coreclr/patch.c \
	tools/coreclr/patch.h \
	tools/coreclr/preload.S \
	tools/coreclr/process.c \
	tools/coreclr/process.h \
	tools/coreclr/protocol.h \
	tools/coreclr/proxy.S \
	tools/coreclr/proxy.h \
	tools/coreclr/results.c \
	tools/coreclr/results.h \
	tools/coreclr/runtimes.c \
	tools/coreclr/session.c \
	tools/coreclr/session.h \
	tools/coreclr/sites.c \
	tools/coreclr/sites.h \
	tools/coreclr/steering.c \
	tools/coreclr/steering.h \
	tools/coreclr/types.c \
	tools/coreclr/types.h
# The runtime's C++ exceptions unwind through the hooks.
inlay_coreclr_la_CFLAGS = $(AM_CFLAGS) -fexceptions -fno-semantic-interposition -fno-plt
inlay_coreclr_la_LIBADD = libcode.la -ldl
# The runtime unloads a profiler that declines, but the hook has to stay.
inlay_coreclr_la_LDFLAGS = -module -avoid-version -shared -Wl,-z,nodelete \
	-Wl,--version-script=$(srcdir)/tools/coreclr/module.map
EXTRA_inlay_coreclr_la_DEPENDENCIES = tools/coreclr/module.map

AM_CPPFLAGS += -DMODULE_FOLDER='"$(pkglibdir)"'
inlay_SOURCES += \
	tools/inlay/dotnet/audit.c \
	tools/inlay/dotnet/audit.h \
	tools/inlay/dotnet/child.c \
	tools/inlay/dotnet/child.h \
	tools/inlay/dotnet/environment.c \
	tools/inlay/dotnet/environment.h \
	tools/inlay/dotnet/journals.c \
	tools/inlay/dotnet/journals.h \
	tools/inlay/dotnet/recording.c \
	tools/inlay/dotnet/recording.h \
	tools/inlay/dotnet/run.c \
	tools/inlay/dotnet/run.h \
	tools/inlay/dotnet/summary.c \
	tools/inlay/dotnet/summary.h \
	tools/inlay/dotnet/warnings.c \
	tools/inlay/dotnet/warnings.h \
	tools/inlay/record.c \
	tools/inlay/replay.c

noinst_PROGRAMS += tests/dotnet/scripts
tests_dotnet_scripts_SOURCES = tests/dotnet/scripts.c
tests_dotnet_scripts_LDADD = libcode.la

# Without -rpath, libtool makes no shared object of a library that is not installed.
check_LTLIBRARIES = tests/dotnet/profiler.la tests/dotnet/witness.la
test_module_flags = -module -avoid-version -shared -rpath /nowhere -Wl,-z,nodelete
tests_dotnet_profiler_la_SOURCES = tests/dotnet/profiler.c
tests_dotnet_profiler_la_LDFLAGS = $(test_module_flags)
tests_dotnet_witness_la_SOURCES = \
	tests/dotnet/witness.c tools/coreclr/patch.c tools/coreclr/proxy.S tools/coreclr/runtimes.c
tests_dotnet_witness_la_CFLAGS = $(AM_CFLAGS) -fexceptions
tests_dotnet_witness_la_LIBADD = -ldl
tests_dotnet_witness_la_LDFLAGS = $(test_module_flags)

# The slowest first, so that a parallel run ends soonest.
TESTS += \
	tests/dotnet/compiler.sh \
	tests/dotnet/features.sh \
	tests/dotnet/hazards.sh \
	tests/dotnet/sdk.sh \
	tests/dotnet/sites.sh \
	tests/dotnet/replay.sh \
	tests/dotnet/loading.sh \
	tests/dotnet/processes.sh
endif

EXTRA_DIST += tools/coreclr/module.map bench/dotnet.sh \
	$(srcdir)/tests/dotnet/*.cs $(srcdir)/tests/dotnet/*.sh $(srcdir)/tests/dotnet/*.xml
