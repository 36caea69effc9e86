libcode_la_SOURCES += \
	%D%/line.c %D%/line.h \
	%D%/read.c %D%/read.h \
	%D%/timestamp.c %D%/timestamp.h
