unit_sources += \
	%D%/exercise.c %D%/exercise.h \
	%D%/random.h \
	%D%/sanitized.h

EXTRA_DIST += %D%/cli.sh %D%/dotnet.sh %D%/llvm.sh
