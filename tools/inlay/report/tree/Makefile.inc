libcommand_a_SOURCES += \
	%D%/csv.c %D%/data.h %D%/json.c \
	%D%/text.c %D%/text.h
