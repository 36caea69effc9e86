libcode_la_SOURCES += \
	%D%/buffer.c %D%/buffer.h \
	%D%/compiler.h \
	%D%/contents.c %D%/contents.h \
	%D%/error.c %D%/error.h \
	%D%/escape.c %D%/escape.h \
	%D%/helper_thread.c %D%/helper_thread.h \
	%D%/map.c %D%/map.h \
	%D%/number.c %D%/number.h \
	%D%/permissions.c %D%/permissions.h \
	%D%/publish.c %D%/publish.h \
	%D%/simd.h %D%/wide.h \
	%D%/version.c \
	%D%/guarded_write.c %D%/guarded_write.h
