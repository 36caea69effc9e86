libcommand_a_SOURCES += \
	%D%/keyed.c %D%/keyed.h \
	%D%/memory.c %D%/memory.h \
	%D%/message.c %D%/message.h \
	%D%/text.c %D%/text.h
