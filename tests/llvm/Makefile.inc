# These need other tools, so only tools/dev platforms runs them.
slow_llvm_tests = %D%/builds.sh %D%/rust.sh
llvm_tests = \
	%D%/orc.sh \
	%D%/calls.sh \
	%D%/checkouts.sh \
	%D%/clang.sh \
	%D%/numbers.sh \
	%D%/paths.sh \
	%D%/steering.sh \
	%D%/stored.sh \
	%D%/tools.sh \
	%D%/try.sh
if LLVM
TESTS += $(llvm_tests)
endif

EXTRA_DIST += $(srcdir)/%D%/*.c $(srcdir)/%D%/*.cpp $(srcdir)/%D%/*.sh
