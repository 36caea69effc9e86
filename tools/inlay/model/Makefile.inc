libcommand_a_SOURCES += \
	%D%/filter.c %D%/filter.h \
	%D%/method_index.c %D%/method_index.h \
	%D%/tree.c %D%/tree.h
