ACLOCAL_AMFLAGS = -I m4
AM_CPPFLAGS = -include config.h -I$(srcdir)/include
AM_CFLAGS = -std=c11 -pthread $(WARNINGS) -Wshadow -Wstrict-prototypes -Wmissing-prototypes
AM_CXXFLAGS = -std=c++17 -pthread $(WARNINGS)

include_HEADERS = include/inlay.h
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = inlay.pc

bin_PROGRAMS = inlay
noinst_PROGRAMS =
check_PROGRAMS =
EXTRA_PROGRAMS =
TESTS =
CLEANFILES =
EXTRA_DIST = lib/libinlay.map lib/libinlay.abi docs tests/samples

# The code is a convenience library, so that tests and the .NET module can link it whole.
noinst_LTLIBRARIES = libcode.la
libcode_la_SOURCES =
libcode_la_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/lib
libcode_la_CFLAGS = $(AM_CFLAGS) -fvisibility=hidden -fno-semantic-interposition -fno-plt
libcode_la_LIBADD = -lyaml

lib_LTLIBRARIES = libinlay.la
libinlay_la_SOURCES =
libinlay_la_LIBADD = libcode.la
libinlay_la_LDFLAGS = -version-info 1:0:0 -no-undefined -Wl,--version-script=$(srcdir)/lib/libinlay.map
EXTRA_libinlay_la_DEPENDENCIES = lib/libinlay.map

inlay_SOURCES =
inlay_LDADD = libinlay.la

# Criterion suites, linked into one runner.
unit_sources =

# Plain programs that are also built and run under ThreadSanitizer, which crashes Criterion. Each is in
# check_PROGRAMS or noinst_PROGRAMS too, and must pass when run with no arguments.
race_programs =

include mk/engine.mk
include mk/formats.mk
include mk/policy.mk
include mk/command.mk
include mk/editing.mk
include mk/coreclr.mk
include mk/bench.mk
include mk/trust.mk
include mk/tests.mk
