TEST_EXTENSIONS = .sh
# A signal that our caller ignores, as nohup does, would stay ignored in the programs under test.
SH_LOG_COMPILER = env --default-signal bash

# Criterion reports a leak but exits 0, unless the sanitizer aborts.
AM_TESTS_ENVIRONMENT = \
	export INLAY='$(abs_builddir)/inlay' BUILD_DIR='$(abs_builddir)' \
	ASAN_OPTIONS="abort_on_error=1:$$ASAN_OPTIONS" \
	UBSAN_OPTIONS="halt_on_error=1:abort_on_error=1:print_stacktrace=1:$$UBSAN_OPTIONS";

test_cppflags = $(AM_CPPFLAGS) $(command_cppflags) -I$(srcdir)/lib -I$(srcdir)/tests -I$(srcdir)

# The Criterion suites of every folder are linked into one runner.
if CRITERION
check_PROGRAMS += tests/unit
TESTS += tests/unit
endif
tests_unit_SOURCES = $(unit_sources)
tests_unit_CPPFLAGS = $(test_cppflags) -DSAMPLES_DIR='"$(abs_srcdir)/tests/data/samples"'
tests_unit_LDADD = libcommand.a libcode.la $(command_libs) -lcriterion -lexpat -ldl -lm

EXTRA_DIST += tests/data tests/install tests/nuget tests/platforms

# The slowest first, so that a parallel run ends soonest.
include %D%/dotnet/Makefile.inc
include %D%/llvm/Makefile.inc
include %D%/browser/Makefile.inc
include %D%/command/Makefile.inc
include %D%/lib/Makefile.inc
include %D%/limits/Makefile.inc
include %D%/race/Makefile.inc
include %D%/sampler/Makefile.inc
include %D%/fuzz/Makefile.inc
include %D%/support/Makefile.inc
