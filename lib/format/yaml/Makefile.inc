libcode_la_SOURCES += \
	%D%/input.c %D%/input.h \
	%D%/keys.h \
	%D%/profiles.c %D%/profiles.h \
	%D%/read.c %D%/read.h \
	%D%/write.c %D%/write.h
