# builds.sh and rust.sh need other tools, so only tools/dev platforms runs them.
if LLVM
TESTS += \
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
endif

EXTRA_DIST += $(srcdir)/%D%/*.c $(srcdir)/%D%/*.cpp $(srcdir)/%D%/*.sh
