libcommand_a_SOURCES += \
	%D%/features.c %D%/features.h \
	%D%/printed_numbers.c %D%/printed_numbers.h \
	%D%/tokens.c %D%/tokens.h \
	%D%/units.c %D%/units.h \
	%D%/usual_output.c %D%/usual_output.h
