libcommand_a_SOURCES += \
	%D%/diff.h \
	%D%/json.c \
	%D%/text.c \
	%D%/words.c %D%/words.h
