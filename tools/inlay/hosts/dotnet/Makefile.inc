libcommand_a_SOURCES += \
	%D%/compilations.c %D%/compilations.h \
	%D%/conditions.c %D%/conditions.h \
	%D%/environment.c %D%/environment.h \
	%D%/host.c \
	%D%/listings.c %D%/listings.h \
	%D%/name_keys.c %D%/name_keys.h \
	%D%/script.c %D%/script.h \
	%D%/owners.c %D%/owners.h \
	%D%/reasons.c %D%/reasons.h %D%/reasons_limits.c %D%/reasons_policy.c %D%/reasons_runtime.c \
	%D%/warnings.c %D%/warnings.h

# The module writes what these read.
libcommand_a_SOURCES += \
	tools/modules/coreclr/arena.c \
	tools/modules/coreclr/profiles/profile.c \
	tools/modules/coreclr/runtime_settings.c

include %D%/symbols/Makefile.inc
