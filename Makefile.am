ACLOCAL_AMFLAGS = -I m4
AM_CPPFLAGS = -include config.h -I$(srcdir)/include
AM_CFLAGS = -std=c11 -pthread $(WARNINGS) -Wshadow -Wstrict-prototypes -Wmissing-prototypes
AM_CXXFLAGS = -std=c++17 -pthread $(WARNINGS)

include_HEADERS = include/inlay.h
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = inlay.pc

noinst_PROGRAMS =
check_PROGRAMS =
EXTRA_PROGRAMS =
TESTS =
CLEANFILES =
EXTRA_DIST = docs .ci/run .clang-format .clang-tidy .shellcheckrc

# Criterion suites, linked into one runner.
unit_sources =

# Plain programs that are also built and run under ThreadSanitizer, which crashes Criterion. Each is in
# check_PROGRAMS or noinst_PROGRAMS too, and must pass when run with no arguments.
race_programs =

# Each folder lists its own files. In those lists, %D% stands for the folder.
include lib/Makefile.inc
include tools/Makefile.inc
include tests/Makefile.inc
include examples/Makefile.inc
include bench/Makefile.inc
