libcommand_a_SOURCES += \
	%D%/layout.h \
	%D%/raw_samples.c %D%/raw_samples.h
