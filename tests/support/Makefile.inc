unit_sources += \
	%D%/exercise.c %D%/exercise.h \
	%D%/offered_rules.c %D%/offered_rules.h \
	%D%/random.h \
	%D%/sanitized.h

check_PROGRAMS += %D%/list_rules
tests_support_list_rules_SOURCES = %D%/list_rules.c %D%/offered_rules.c
tests_support_list_rules_CPPFLAGS = $(test_cppflags)
tests_support_list_rules_LDADD = libcommand.a libcode.la $(command_libs) -lm

EXTRA_DIST += %D%/browser.sh %D%/cli.sh %D%/dotnet.sh %D%/llvm.sh %D%/nuget.sh %D%/rules.sh
