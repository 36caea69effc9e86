libcode_la_SOURCES += \
	%D%/buffer.c %D%/buffer.h \
	%D%/contents.c \
	%D%/error.c %D%/error.h \
	%D%/escape.c %D%/escape.h \
	%D%/file.h \
	%D%/helper.c %D%/helper.h \
	%D%/map.c %D%/map.h \
	%D%/number.c %D%/number.h \
	%D%/publish.c \
	%D%/simd.h \
	%D%/version.c
