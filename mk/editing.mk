# edit, diff, rebase and bisect.

# Pairing and searching, which the unit tests link too.
editing_logic = \
	tools/inlay/alignment.c tools/inlay/alignment.h \
	tools/inlay/keyed.c tools/inlay/keyed.h \
	tools/inlay/label.c tools/inlay/label.h \
	tools/inlay/method_index.c tools/inlay/method_index.h \
	tools/inlay/name_keys.c tools/inlay/name_keys.h \
	tools/inlay/pair_calls.c tools/inlay/pair_roots.c \
	tools/inlay/pairing.c tools/inlay/pairing.h \
	tools/inlay/search.c tools/inlay/search.h

inlay_SOURCES += $(editing_logic) \
	tools/inlay/bisect.c \
	tools/inlay/diff.c tools/inlay/diff_json.c tools/inlay/diff_text.c \
	tools/inlay/difference.c tools/inlay/difference.h \
	tools/inlay/edit.c \
	tools/inlay/rebase.c \
	tools/inlay/rewrite.c tools/inlay/rewrite.h \
	tools/inlay/selection.c tools/inlay/selection.h \
	tools/inlay/tester.c tools/inlay/tester.h \
	tools/inlay/trial.c tools/inlay/trial.h

unit_sources += $(editing_logic) tools/inlay/memory.c tools/inlay/message.c tools/inlay/text.c \
	tests/unit/pairing_test.c tests/unit/search_test.c

editing_tests = tests/cli/bisect.sh tests/cli/diff.sh tests/cli/edit.sh tests/cli/rebase.sh
TESTS += $(editing_tests)
EXTRA_DIST += $(editing_tests)

if CORECLR
TESTS += tests/dotnet/investigate-bisect.sh tests/dotnet/investigate-edit.sh
endif
