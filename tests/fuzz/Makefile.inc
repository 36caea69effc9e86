fuzz_sources = \
	%D%/compressed_target.c \
	%D%/dotnet_target.c \
	%D%/elf_target.c \
	%D%/escapes_target.c \
	%D%/findings_target.c \
	%D%/harness_log_target.c \
	%D%/journal_target.c \
	%D%/output_target.c \
	%D%/pattern_target.c \
	%D%/precompiled_target.c \
	%D%/query_target.c \
	%D%/raw_samples_target.c \
	%D%/recording_target.c \
	%D%/require.h \
	%D%/samples_target.c \
	%D%/source_target.c \
	%D%/stack_target.c \
	%D%/symbols_target.c \
	%D%/targets.c %D%/targets.h \
	%D%/time_tree_target.c \
	tools/modules/coreclr/arch/x64/prologs.c tools/modules/coreclr/evidence/il_traits.c \
	tools/modules/coreclr/evidence/escapes.c tools/modules/coreclr/sampling/loops.c \
	tools/modules/coreclr/sites/il_aliases.c \
	tests/support/harness_journal.c tests/support/harness_journal.h tools/modules/coreclr/benchmarks/log_lines.c \
	tools/modules/coreclr/session/runtime_config.c tools/modules/llvm/response_files.c tools/modules/llvm/rust_names.c
unit_sources += $(fuzz_sources) %D%/fuzz_test.c
EXTRA_DIST += %D%/il %D%/image %D%/journal %D%/output %D%/pattern %D%/query %D%/text %D%/xml %D%/yaml
EXTRA_DIST += %D%/events %D%/harness-log %D%/pdb %D%/pe %D%/source %D%/profile %D%/samples %D%/settings %D%/elf
EXTRA_DIST += %D%/compressed %D%/config %D%/precompiled %D%/time-tree %D%/raw-samples %D%/findings
EXTRA_DIST += %D%/escapes %D%/mappings %D%/recording %D%/response-file %D%/rust-names %D%/stack

# Only tools/dev fuzz builds this.
EXTRA_PROGRAMS += %D%/fuzzer
tests_fuzz_fuzzer_SOURCES = $(fuzz_sources) %D%/entry.c tests/support/exercise.c
tests_fuzz_fuzzer_CPPFLAGS = $(test_cppflags)
tests_fuzz_fuzzer_LDADD = libcommand.a libcode.la -lm $(command_libs)
tests_fuzz_fuzzer_LDFLAGS = -Xcompiler -fsanitize=fuzzer
