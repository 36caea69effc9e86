# The policy, the recorder and the example compiler.
libcode_la_SOURCES += \
	lib/policy/compilation.c \
	lib/policy/decision.c \
	lib/policy/model.c lib/policy/model.h \
	lib/policy/opcodes.c lib/policy/opcodes.h \
	lib/policy/record.c lib/policy/record.h \
	lib/policy/recorder.c lib/policy/recorder.h \
	lib/policy/report.c \
	lib/policy/rules.c lib/policy/rules.h \
	lib/policy/scan.c \
	lib/policy/state.h \
	lib/policy/verdict.c

# The example uses only inlay.h. It is the tutorial's code, the demo where there is no .NET, and a race test.
noinst_PROGRAMS += examples/compiler
examples_compiler_SOURCES = \
	examples/compiler.c examples/compiler.h \
	examples/main.c \
	examples/program.c examples/program.h
examples_compiler_LDADD = libinlay.la
race_programs += examples/compiler

TESTS += examples/compiler tests/cli/tutorial.sh
EXTRA_DIST += tests/cli/tutorial.sh

unit_sources += \
	tests/unit/policy_host.c tests/unit/policy_host.h \
	tests/unit/policy_decision_test.c \
	tests/unit/policy_model_test.c \
	tests/unit/policy_record_test.c \
	tests/unit/policy_report_test.c \
	tests/unit/policy_verdict_test.c
