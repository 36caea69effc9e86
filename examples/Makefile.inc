# The example uses only inlay.h. It is the tutorial's code, the demo where there is no .NET, and a race test.
noinst_PROGRAMS += examples/compiler
examples_compiler_SOURCES = \
	%D%/compiler.c %D%/compiler.h \
	%D%/main.c \
	%D%/program.c %D%/program.h
examples_compiler_LDADD = libinlay.la
race_programs += examples/compiler
TESTS += examples/compiler

noinst_PROGRAMS += examples/driver
examples_driver_SOURCES = %D%/compiler.c %D%/driver.c %D%/program.c
examples_driver_LDADD = libinlay.la
