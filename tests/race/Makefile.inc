check_PROGRAMS += %D%/image %D%/parts %D%/reload %D%/stall
TESTS += %D%/image %D%/parts %D%/reload %D%/stall
race_programs += %D%/image %D%/parts %D%/reload %D%/stall

tests_race_image_CPPFLAGS = $(test_cppflags)
tests_race_image_LDADD = libcode.la

tests_race_parts_CPPFLAGS = $(test_cppflags)
tests_race_parts_LDADD = libcode.la
tests_race_parts_LDFLAGS = -Wl,--wrap=inl_builder_absorb

tests_race_reload_LDADD = libcode.la
tests_race_reload_LDFLAGS = -Wl,--wrap=inlay_table_free

# It has its own copy of the lock, compiled with the points at which a thread can be stopped.
tests_race_stall_SOURCES = %D%/stall.c lib/engine/lock.c
tests_race_stall_CPPFLAGS = $(test_cppflags) -DLOCK_STALL_POINTS=
