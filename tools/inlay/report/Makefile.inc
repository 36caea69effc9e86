libcommand_a_SOURCES += \
	%D%/audit_text.c %D%/audit_text.h \
	%D%/call_path.c %D%/call_path.h \
	%D%/diff_json.c \
	%D%/diff_text.c
