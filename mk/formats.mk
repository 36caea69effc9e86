# YAML, text trees and the XML writers, with convert and show.

libcode_la_SOURCES += \
	lib/format/detect.c lib/format/detect.h \
	lib/format/digits.h \
	lib/format/jit_write.c lib/format/jit_write.h \
	lib/format/lines.h \
	lib/format/markup.c lib/format/markup.h \
	lib/format/notify.h \
	lib/format/output.c lib/format/output.h \
	lib/format/save.c \
	lib/format/text_line.c lib/format/text_line.h \
	lib/format/text_read.c lib/format/text_read.h \
	lib/format/tour.h \
	lib/format/xml_write.c lib/format/xml_write.h \
	lib/format/yaml_input.c lib/format/yaml_input.h \
	lib/format/yaml_keys.h \
	lib/format/yaml_read.c lib/format/yaml_read.h \
	lib/format/yaml_write.c lib/format/yaml_write.h

inlay_SOURCES += \
	tools/inlay/convert.c \
	tools/inlay/filter.c tools/inlay/filter.h \
	tools/inlay/show.c

unit_sources += \
	tests/unit/detect_test.c \
	tests/unit/forms.c tests/unit/forms.h \
	tests/unit/image_reader.c tests/unit/image_reader.h \
	tests/unit/jit_write_test.c \
	tests/unit/round_trip_test.c \
	tests/unit/stored_test.c \
	tests/unit/text_tree_test.c \
	tests/unit/yaml_test.c

formats_tests = tests/cli/convert.sh tests/cli/pyyaml.sh tests/cli/show.sh
TESTS += $(formats_tests)
EXTRA_DIST += $(formats_tests) tests/stored
