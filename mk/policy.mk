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
