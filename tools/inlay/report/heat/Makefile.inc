libcommand_a_SOURCES += \
	%D%/folded.c %D%/heat.h %D%/json.c \
	%D%/machine_code.c %D%/machine_code.h \
	%D%/methods.c %D%/summary.c \
	%D%/words.c %D%/words.h
