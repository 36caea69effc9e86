check_PROGRAMS += %D%/allocations %D%/shapes
TESTS += %D%/allocations %D%/shapes

tests_limits_allocations_SOURCES = %D%/allocations.c %D%/failing_malloc.c %D%/failing_malloc.h
tests_limits_allocations_CPPFLAGS = $(test_cppflags)
tests_limits_allocations_LDADD = libcode.la

tests_limits_shapes_CPPFLAGS = $(test_cppflags)
tests_limits_shapes_LDADD = libcode.la
