# How the tests run. Each part of the project lists its own tests in its own file.

TEST_EXTENSIONS = .sh
# A signal that our caller ignores, as nohup does, would stay ignored in the programs under test.
SH_LOG_COMPILER = env --default-signal bash

# Naming a whole folder would also distribute what was built in its twin in the build tree.
EXTRA_DIST += $(srcdir)/tests/support/*.[ch] $(srcdir)/tests/support/*.sh tests/install
EXTRA_DIST += tools/dev tools/dev.d .ci/run .clang-format .clang-tidy .shellcheckrc

# Criterion reports a leak but exits 0, unless the sanitizer aborts.
AM_TESTS_ENVIRONMENT = \
	export INLAY='$(abs_builddir)/inlay' BUILD_DIR='$(abs_builddir)' \
	ASAN_OPTIONS="abort_on_error=1:$$ASAN_OPTIONS" \
	UBSAN_OPTIONS="halt_on_error=1:abort_on_error=1:print_stacktrace=1:$$UBSAN_OPTIONS";

if CRITERION
check_PROGRAMS += tests/unit/run
TESTS += tests/unit/run
endif
tests_unit_run_SOURCES = $(unit_sources)
tests_unit_run_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/lib -I$(srcdir)/tests -I$(srcdir) \
	-DSAMPLES_DIR='"$(abs_srcdir)/tests/samples"'
tests_unit_run_LDADD = libcode.la -lcriterion -lexpat -ldl -lm
