libcommand_a_SOURCES += \
	%D%/allocation_text.c %D%/allocation_text.h \
	%D%/audit_text.c %D%/audit_text.h \
	%D%/bisect_text.c %D%/bisect_text.h \
	%D%/call_path.c %D%/call_path.h \
	%D%/case_speeds.c %D%/case_speeds.h \
	%D%/csv.c %D%/csv.h \
	%D%/cure_checks.c %D%/cure_checks.h \
	%D%/diff.h \
	%D%/diff_json.c \
	%D%/diff_text.c \
	%D%/diff_words.c %D%/diff_words.h \
	%D%/edit_text.c %D%/edit_text.h \
	%D%/expect_text.c %D%/expect_text.h \
	%D%/guard_text.c %D%/guard_text.h \
	%D%/findings.c %D%/findings.h \
	%D%/json.c %D%/json.h \
	%D%/json_members.c %D%/json_members.h \
	%D%/listing_diff.c %D%/listing_diff.h \
	%D%/reason_text.c %D%/reason_text.h \
	%D%/rebase_text.c %D%/rebase_text.h \
	%D%/recording_text.c %D%/recording_text.h \
	%D%/size_text.c %D%/size_text.h \
	%D%/speed_text.c %D%/speed_text.h \
	%D%/speed_words.c %D%/speed_words.h \
	%D%/stats_text.c %D%/stats_text.h \
	%D%/tuning_text.c %D%/tuning_text.h \
	%D%/why.h \
	%D%/why_json.c \
	%D%/why_summary.c \
	%D%/why_text.c

include %D%/heat/Makefile.inc
include %D%/page/Makefile.inc
include %D%/tree/Makefile.inc
