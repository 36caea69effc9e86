unit_sources += \
	%D%/audit_test.c \
	%D%/benchmark_test.c \
	%D%/borrowing_test.c \
	%D%/call_rules_test.c \
	%D%/candidates_test.c \
	%D%/compression_test.c \
	%D%/culprits_test.c \
	%D%/fake_module.c %D%/fake_module.h tools/modules/coreclr/session/journal.c \
	%D%/facts_test.c \
	%D%/file_scan_test.c \
	%D%/journal_test.c \
	%D%/journalled_methods_test.c \
	%D%/json_test.c \
	%D%/measuring_test.c \
	%D%/noise.h \
	%D%/output_test.c \
	%D%/pairing_test.c \
	%D%/precompiled_test.c \
	%D%/symbols_test.c \
	%D%/remedy_test.c %D%/rule_search_test.c \
	%D%/run_test.c \
	%D%/suggestions_test.c \
	%D%/vetoes_test.c \
	%D%/speedup_test.c

TESTS += \
	%D%/bisect.sh \
	%D%/check.sh \
	%D%/compressed.sh \
	%D%/completion.sh \
	%D%/convert.sh \
	%D%/debug-jit.sh \
	%D%/diff.sh \
	%D%/docs.sh \
	%D%/edit.sh \
	%D%/event-logs.sh \
	%D%/expect.sh \
	%D%/explain.sh \
	%D%/explore.sh \
	%D%/filters.sh \
	%D%/frame.sh \
	%D%/heat.sh \
	%D%/manual.sh \
	%D%/own-host.sh \
	%D%/paths.sh \
	%D%/patterns.sh \
	%D%/plain-dialect.sh \
	%D%/pyyaml.sh \
	%D%/query.sh \
	%D%/rebase.sh \
	%D%/rooms.sh \
	%D%/runner.sh \
	%D%/show.sh \
	%D%/since.sh \
	%D%/stats.sh \
	%D%/try-builds.sh \
	%D%/tutorial.sh \
	%D%/findings.sh \
	%D%/why.sh

EXTRA_DIST += $(srcdir)/%D%/*.sh $(srcdir)/%D%/*.py
