check_PROGRAMS += %D%/image %D%/parts %D%/reload
TESTS += %D%/image %D%/parts %D%/reload
race_programs += %D%/image %D%/parts %D%/reload

tests_race_image_CPPFLAGS = $(test_cppflags)
tests_race_image_LDADD = libcode.la

tests_race_parts_CPPFLAGS = $(test_cppflags)
tests_race_parts_LDADD = libcode.la
tests_race_parts_LDFLAGS = -Wl,--wrap=inl_builder_absorb

tests_race_reload_LDADD = libcode.la
tests_race_reload_LDFLAGS = -Wl,--wrap=inlay_table_free
