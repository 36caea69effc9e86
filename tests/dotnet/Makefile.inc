if CORECLR
# These need no .NET.
unit_sources += %D%/returns_test.c %D%/scripted_jit.c %D%/scripted_jit.h %D%/sites_test.c \
	tools/modules/coreclr/arena.c tools/modules/coreclr/sites/site_guess.c \
	tools/modules/coreclr/methods.c tools/modules/coreclr/sites/sites.c

noinst_PROGRAMS += %D%/scripts
tests_dotnet_scripts_CPPFLAGS = $(module_cppflags)
tests_dotnet_scripts_LDADD = libcode.la

check_PROGRAMS += %D%/precompiled_names
tests_dotnet_precompiled_names_CPPFLAGS = $(test_cppflags)
tests_dotnet_precompiled_names_LDADD = libcommand.a libcode.la $(command_libs) -lm

# Without -rpath, libtool makes no shared object of a library that is not installed.
check_LTLIBRARIES = %D%/jit_throws.la %D%/profiler.la %D%/slow_library.la %D%/witness.la
test_module_flags = -module -avoid-version -shared -rpath /nowhere -Wl,-z,nodelete
tests_dotnet_jit_throws_la_SOURCES = %D%/jit_throws.c
tests_dotnet_jit_throws_la_LDFLAGS = $(test_module_flags)
tests_dotnet_profiler_la_SOURCES = %D%/profiler.c
tests_dotnet_profiler_la_CPPFLAGS = $(module_cppflags)
tests_dotnet_profiler_la_LDFLAGS = $(test_module_flags)
tests_dotnet_slow_library_la_SOURCES = %D%/slow_library.c
tests_dotnet_slow_library_la_LDFLAGS = $(test_module_flags)
tests_dotnet_witness_la_SOURCES = %D%/witness.c \
	tools/modules/coreclr/interception/jit_patch.c $(coreclr_forwarders) $(coreclr_version_sources)
tests_dotnet_witness_la_CPPFLAGS = $(module_cppflags)
tests_dotnet_witness_la_CFLAGS = $(AM_CFLAGS) -fexceptions
tests_dotnet_witness_la_LIBADD = -ldl
tests_dotnet_witness_la_LDFLAGS = $(test_module_flags)

# The slowest first, so that a parallel run ends soonest.
TESTS += \
	%D%/compiler.sh \
	%D%/features.sh \
	%D%/hazards.sh \
	%D%/findings.sh \
	%D%/why.sh \
	%D%/stacks.sh \
	%D%/generated.sh \
	%D%/profiles.sh \
	%D%/settings.sh \
	%D%/guide.sh \
	%D%/sdk.sh \
	%D%/service.sh \
	%D%/sites.sh \
	%D%/stored.sh \
	%D%/try.sh \
	%D%/against.sh \
	%D%/tune.sh \
	%D%/why-check.sh \
	%D%/harness.sh \
	%D%/allocation.sh \
	%D%/replay.sh \
	%D%/reasons.sh \
	%D%/runtime-state.sh \
	%D%/conditions.sh \
	%D%/evidence.sh \
	%D%/event-log.sh \
	%D%/lines.sh \
	%D%/loading.sh \
	%D%/no-room.sh \
	%D%/paths.sh \
	%D%/patterns.sh \
	%D%/precompiled.sh \
	%D%/processes.sh \
	%D%/untested.sh \
	%D%/expect.sh \
	%D%/investigate-bisect.sh \
	%D%/investigate-edit.sh
endif

EXTRA_DIST += $(srcdir)/%D%/*.cs $(srcdir)/%D%/*.py $(srcdir)/%D%/*.sh $(srcdir)/%D%/*.xml
