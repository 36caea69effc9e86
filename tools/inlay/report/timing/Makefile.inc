libcommand_a_SOURCES += \
	%D%/allocation_text.c %D%/allocation_text.h \
	%D%/case_speeds.c %D%/case_speeds.h \
	%D%/listing_diff.c %D%/listing_diff.h \
	%D%/size_text.c %D%/size_text.h \
	%D%/speed_text.c %D%/speed_text.h \
	%D%/speed_words.c %D%/speed_words.h \
	%D%/tuning_text.c %D%/tuning_text.h
