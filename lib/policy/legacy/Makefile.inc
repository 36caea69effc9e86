libcode_la_SOURCES += \
	%D%/model.c %D%/model.h \
	%D%/opcodes.c %D%/opcodes.h \
	%D%/scan.c
