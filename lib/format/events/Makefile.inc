libcode_la_SOURCES += \
	%D%/cells.c %D%/cells.h \
	%D%/csv.c %D%/diagnoser.c %D%/fields.c \
	%D%/forest.c %D%/forest.h \
	%D%/interfaces.c %D%/interfaces.h \
	%D%/log.c %D%/log.h \
	%D%/read.c %D%/read.h
