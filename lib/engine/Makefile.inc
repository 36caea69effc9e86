libcode_la_SOURCES += \
	%D%/context.c %D%/context.h \
	%D%/engine.c %D%/engine.h \
	%D%/lock.c %D%/lock.h
