libcommand_a_SOURCES += \
	%D%/cure_check.c %D%/cure_check.h
