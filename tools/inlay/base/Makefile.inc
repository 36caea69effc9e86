libcommand_a_SOURCES += \
	%D%/checksum.c %D%/checksum.h \
	%D%/clock.h \
	%D%/codecs.c %D%/codecs.h \
	%D%/compression.c %D%/compression.h \
	%D%/gzip_size.c %D%/gzip_size.h \
	%D%/installation.c %D%/installation.h \
	%D%/keyed.c %D%/keyed.h \
	%D%/mapped_file.c %D%/mapped_file.h \
	%D%/memory.c %D%/memory.h \
	%D%/message.c %D%/message.h \
	%D%/random.c %D%/random.h \
	%D%/sorted.h \
	%D%/strings.c %D%/strings.h \
	%D%/text.c %D%/text.h
