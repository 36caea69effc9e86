fuzz_sources = %D%/targets.c %D%/targets.h tools/modules/coreclr/il.c
unit_sources += $(fuzz_sources) %D%/fuzz_test.c
EXTRA_DIST += %D%/il %D%/image %D%/text %D%/xml %D%/yaml

# Only tools/dev fuzz builds this.
EXTRA_PROGRAMS += %D%/fuzzer
tests_fuzz_fuzzer_SOURCES = $(fuzz_sources) %D%/entry.c tests/support/exercise.c
tests_fuzz_fuzzer_CPPFLAGS = $(test_cppflags)
tests_fuzz_fuzzer_LDADD = libcode.la
tests_fuzz_fuzzer_LDFLAGS = -Xcompiler -fsanitize=fuzzer
