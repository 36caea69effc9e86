check_PROGRAMS += %D%/allocations %D%/publish %D%/shapes
TESTS += %D%/allocations %D%/bombs.sh %D%/commands.sh %D%/publish %D%/shapes
EXTRA_DIST += %D%/bombs.sh %D%/commands.sh

tests_limits_allocations_SOURCES = %D%/allocations.c %D%/failing_malloc.c %D%/failing_malloc.h
tests_limits_allocations_CPPFLAGS = $(test_cppflags)
tests_limits_allocations_LDADD = libcode.la

tests_limits_publish_CPPFLAGS = $(test_cppflags)
tests_limits_publish_LDADD = libcode.la
tests_limits_publish_LDFLAGS = -Wl,--wrap=open,--wrap=open64,--wrap=linkat,--wrap=rename,--wrap=fsync

tests_limits_shapes_CPPFLAGS = $(test_cppflags)
tests_limits_shapes_LDADD = libcode.la
