libcommand_a_SOURCES += \
	%D%/features.c %D%/features.h \
	%D%/hidden_speed.c %D%/hidden_speed.h \
	%D%/measurements.c %D%/measurements.h \
	%D%/tokens.c %D%/tokens.h \
	%D%/usual_output.c %D%/usual_output.h
