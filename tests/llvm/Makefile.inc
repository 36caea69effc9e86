if LLVM
TESTS += \
	%D%/orc.sh \
	%D%/clang.sh \
	%D%/paths.sh \
	%D%/steering.sh \
	%D%/stored.sh \
	%D%/tools.sh
endif

EXTRA_DIST += $(srcdir)/%D%/*.c $(srcdir)/%D%/*.cpp $(srcdir)/%D%/*.sh
