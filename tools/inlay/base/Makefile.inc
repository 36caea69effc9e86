libcommand_a_SOURCES += \
	%D%/keyed.c %D%/keyed.h \
	%D%/memory.c \
	%D%/message.c \
	%D%/text.c
