unit_sources += \
	%D%/builder_test.c \
	%D%/detect_test.c \
	%D%/engine_test.c \
	%D%/event_log_test.c \
	%D%/fallbacks_test.c \
	%D%/forms.c %D%/forms.h \
	%D%/image_reader.c %D%/image_reader.h \
	%D%/image_test.c \
	%D%/jit_write_test.c \
	%D%/line_ends_test.c \
	%D%/lookup_test.c \
	%D%/names_test.c \
	%D%/policy_decision_test.c \
	%D%/policy_host.c %D%/policy_host.h \
	%D%/policy_model_test.c \
	%D%/policy_record_test.c \
	%D%/policy_report_test.c \
	%D%/policy_setup_test.c \
	%D%/policy_verdict_test.c \
	%D%/round_trip_test.c \
	%D%/rule_index_test.c \
	%D%/rule_path_test.c \
	%D%/scripts.c %D%/scripts.h \
	%D%/stored_test.c \
	%D%/text_tree_test.c \
	%D%/token_test.c \
	%D%/xml_expat_test.c \
	%D%/xml_read_test.c \
	%D%/xml_usual_test.c \
	%D%/yaml_profiles_test.c \
	%D%/yaml_test.c

TESTS += %D%/no_loops.sh %D%/old_xxhash.sh
EXTRA_DIST += %D%/no_loops.sh %D%/old_xxhash.sh
