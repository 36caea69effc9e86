libcode_la_SOURCES += \
	%D%/cursor.h \
	%D%/field.c %D%/field.h \
	%D%/jit_write.c %D%/jit_write.h \
	%D%/markup.c %D%/markup.h \
	%D%/names.c %D%/names.h \
	%D%/parallel.c %D%/parallel.h \
	%D%/read.c %D%/read.h \
	%D%/record.c %D%/record.h \
	%D%/scan.c %D%/scan.h \
	%D%/text.c %D%/text.h \
	%D%/fast_path.c %D%/fast_path.h \
	%D%/write.c %D%/write.h
