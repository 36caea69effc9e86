libcommand_a_SOURCES += \
	%D%/async_call.c \
	%D%/calls.c %D%/calls.h \
	%D%/cleared_frame.c \
	%D%/escape.c \
	%D%/function_pointer.c \
	%D%/generic_virtual.c \
	%D%/large_finally.c \
	%D%/many_locals.c \
	%D%/no_profile.c \
	%D%/shared_generic.c \
	%D%/static_delegate.c \
	%D%/static_init.c \
	%D%/table.c %D%/table.h \
	%D%/unguessed_target.c \
	%D%/unoptimised.c \
	%D%/diagnoses.h
