libcommand_a_SOURCES += \
	%D%/audit_text.c %D%/audit_text.h \
	%D%/bisect_text.c %D%/bisect_text.h \
	%D%/call_path.c %D%/call_path.h \
	%D%/csv.c %D%/csv.h \
	%D%/edit_text.c %D%/edit_text.h \
	%D%/expect_text.c %D%/expect_text.h \
	%D%/guard_text.c %D%/guard_text.h \
	%D%/json.c %D%/json.h \
	%D%/json_members.c %D%/json_members.h \
	%D%/reason_text.c %D%/reason_text.h \
	%D%/rebase_text.c %D%/rebase_text.h \
	%D%/recording_text.c %D%/recording_text.h \
	%D%/stats_text.c %D%/stats_text.h

include %D%/heat/Makefile.inc
include %D%/page/Makefile.inc
include %D%/tree/Makefile.inc
include %D%/why/Makefile.inc
include %D%/diff/Makefile.inc
include %D%/timing/Makefile.inc
