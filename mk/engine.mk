# The table, the XML reader, the image and the engine.
libcode_la_SOURCES += \
	lib/base/buffer.c \
	lib/base/buffer.h \
	lib/base/contents.c \
	lib/base/error.c \
	lib/base/error.h \
	lib/base/escape.c \
	lib/base/escape.h \
	lib/base/file.h \
	lib/base/helper.c \
	lib/base/helper.h \
	lib/base/map.c \
	lib/base/map.h \
	lib/base/number.c \
	lib/base/number.h \
	lib/base/publish.c \
	lib/base/simd.h \
	lib/base/version.c \
	lib/engine/context.c \
	lib/engine/engine.c \
	lib/engine/engine.h \
	lib/engine/lock.c \
	lib/engine/lock.h \
	lib/format/encoding.c \
	lib/format/encoding.h \
	lib/format/image.c \
	lib/format/image.h \
	lib/format/load.c \
	lib/format/load.h \
	lib/format/source.c \
	lib/format/source.h \
	lib/format/xml_field.c \
	lib/format/xml_field.h \
	lib/format/xml_names.c \
	lib/format/xml_names.h \
	lib/format/xml_parts.c \
	lib/format/xml_parts.h \
	lib/format/xml_read.c \
	lib/format/xml_read.h \
	lib/format/xml_record.c \
	lib/format/xml_record.h \
	lib/format/xml_scan.c \
	lib/format/xml_scan.h \
	lib/format/xml_text.c \
	lib/table/builder.c \
	lib/table/builder.h \
	lib/table/directory.c \
	lib/table/directory.h \
	lib/table/draft.h \
	lib/table/finish.c \
	lib/table/index.c \
	lib/table/index.h \
	lib/table/layout.h \
	lib/table/lookup.c \
	lib/table/lookup.h \
	lib/table/name.c \
	lib/table/name.h \
	lib/table/strings.c \
	lib/table/strings.h \
	lib/table/table.c \
	lib/table/validate.c \
	lib/table/validate.h \
	lib/table/words.c \
	lib/table/words.h

unit_sources += \
	tests/support/exercise.c tests/support/exercise.h \
	tests/support/random.h \
	tests/unit/builder_test.c \
	tests/unit/engine_test.c \
	tests/unit/image_test.c \
	tests/unit/lookup_test.c \
	tests/unit/names_test.c \
	tests/unit/scripts.c tests/unit/scripts.h \
	tests/unit/xml_expat_test.c \
	tests/unit/xml_read_test.c

check_PROGRAMS += tests/race/image tests/race/parts tests/race/reload
TESTS += tests/race/image tests/race/parts tests/race/reload
race_programs += tests/race/image tests/race/parts tests/race/reload
tests_race_reload_LDADD = libcode.la
tests_race_reload_LDFLAGS = -Wl,--wrap=inlay_table_free
tests_race_image_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/lib
tests_race_image_LDADD = libcode.la
tests_race_parts_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/lib -I$(srcdir)/tests
tests_race_parts_LDADD = libcode.la
tests_race_parts_LDFLAGS = -Wl,--wrap=inl_builder_absorb
