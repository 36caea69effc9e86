libcode_la_SOURCES += \
	%D%/csv.c %D%/diagnoser.c %D%/fields.c \
	%D%/forest.c %D%/forest.h \
	%D%/log.c %D%/log.h \
	%D%/read.c %D%/read.h
