unit_sources += \
	%D%/culprits_test.c \
	%D%/file_scan_test.c \
	%D%/pairing_test.c

TESTS += \
	%D%/bisect.sh \
	%D%/check.sh \
	%D%/convert.sh \
	%D%/debug-jit.sh \
	%D%/diff.sh \
	%D%/edit.sh \
	%D%/frame.sh \
	%D%/manual.sh \
	%D%/pyyaml.sh \
	%D%/query.sh \
	%D%/rebase.sh \
	%D%/rooms.sh \
	%D%/runner.sh \
	%D%/show.sh \
	%D%/stats.sh \
	%D%/tutorial.sh

EXTRA_DIST += $(srcdir)/%D%/*.sh
