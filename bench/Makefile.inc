# The benchmark suite. It is built by `make check`, and links the shared library as a host would.
if CXX
check_PROGRAMS += bench/bench
TESTS += tests/command/bench.sh
endif
EXTRA_DIST += bench/dotnet.sh bench/jobs.sh bench/llvm.sh bench/page.py bench/tune.sh
EXTRA_DIST += %D%/dotnet.d %D%/workloads
unit_sources += bench/file_scan.c bench/file_scan.h

bench_bench_CPPFLAGS = $(AM_CPPFLAGS) -iquote $(srcdir)/tests $(command_cppflags)
bench_bench_LDADD = libcommand.a libinlay.la $(command_libs) -lyaml
bench_bench_SOURCES = \
	bench/commands.c \
	bench/commands.h \
	bench/file_scan.c \
	bench/file_scan.h \
	bench/forest.c \
	bench/forest.h \
	bench/heat.c \
	bench/heat.h \
	bench/load_sections.c \
	bench/loaders.h \
	bench/loading.c \
	bench/loading.h \
	bench/lookup_file_scan.c \
	bench/lookup_inlay.c \
	bench/lookup_sections.c \
	bench/lookups.h \
	bench/main.c \
	bench/measure.c \
	bench/measure.h \
	bench/policy_section.c \
	bench/report.c \
	bench/report.h \
	bench/scratch.c \
	bench/scratch.h \
	bench/sections.h \
	bench/shape_sections.c \
	bench/workload.c \
	bench/workload.h \
	bench/yaml_section.c \
	bench/yardstick.c \
	bench/yardstick.h

if BOOST
bench_bench_SOURCES += bench/lookup_boost.cpp
endif
if LMDB
bench_bench_SOURCES += bench/lookup_lmdb.c
bench_bench_LDADD += -llmdb
endif
if PUGIXML
bench_bench_SOURCES += bench/loader_pugixml.cpp
bench_bench_LDADD += -lpugixml
endif
if EXPAT
bench_bench_SOURCES += bench/loader_expat.c
bench_bench_LDADD += -lexpat
endif
