libcode_la_SOURCES += \
	%D%/detect.c %D%/detect.h \
	%D%/digits.h \
	%D%/encoding.c %D%/encoding.h \
	%D%/image.c %D%/image.h \
	%D%/lines.h \
	%D%/load.c %D%/load.h \
	%D%/notify.h \
	%D%/other_tools.c %D%/other_tools.h \
	%D%/output.c %D%/output.h \
	%D%/save.c \
	%D%/source.c %D%/source.h \
	%D%/traverse.h

include %D%/events/Makefile.inc
include %D%/text/Makefile.inc
include %D%/xml/Makefile.inc
include %D%/yaml/Makefile.inc
