libcommand_a_SOURCES += \
	%D%/attributes.c %D%/attributes.h \
	%D%/dialect.c \
	%D%/helpers.c %D%/helpers.h \
	%D%/name_keys.c %D%/name_keys.h \
	%D%/owners.c %D%/owners.h \
	%D%/reasons.c %D%/reasons.h \
	%D%/reasons_heuristics.c \
	%D%/reasons_runtime.c \
	%D%/reasons_unable.c

# The module writes what these read.
libcommand_a_SOURCES += \
	tools/modules/coreclr/arena.c \
	tools/modules/coreclr/profiles/profile.c \
	tools/modules/coreclr/runtime_settings.c

EXTRA_DIST += %D%/terms.txt

include %D%/diagnoses/Makefile.inc
