# Failing allocations, awkward shapes and fuzzing.
trust_cppflags = $(AM_CPPFLAGS) -I$(srcdir)/lib -I$(srcdir)/tests -I$(srcdir)

check_PROGRAMS += tests/trust/allocations tests/trust/shapes
TESTS += tests/trust/allocations tests/trust/shapes

tests_trust_allocations_SOURCES = tests/trust/allocations.c \
	tests/trust/failing_malloc.c tests/trust/failing_malloc.h
tests_trust_allocations_CPPFLAGS = $(trust_cppflags)
tests_trust_allocations_LDADD = libcode.la

tests_trust_shapes_CPPFLAGS = $(trust_cppflags)
tests_trust_shapes_LDADD = libcode.la

fuzz_sources = tests/fuzz/targets.c tests/fuzz/targets.h tools/coreclr/il.c
unit_sources += $(fuzz_sources) tests/unit/fuzz_test.c
EXTRA_DIST += tests/fuzz/xml tests/fuzz/yaml tests/fuzz/text tests/fuzz/image tests/fuzz/il

# Only tools/dev fuzz builds this.
EXTRA_PROGRAMS += tests/fuzz/fuzzer
tests_fuzz_fuzzer_SOURCES = $(fuzz_sources) tests/fuzz/entry.c tests/support/exercise.c
tests_fuzz_fuzzer_CPPFLAGS = $(trust_cppflags)
tests_fuzz_fuzzer_LDADD = libcode.la
tests_fuzz_fuzzer_LDFLAGS = -Xcompiler -fsanitize=fuzzer
