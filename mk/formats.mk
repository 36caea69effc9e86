# YAML, text trees and the XML writer, with convert and show.
libcode_la_SOURCES += \
	lib/format/digits.h \
	lib/format/markup.c lib/format/markup.h \
	lib/format/tour.h \
	lib/format/xml_write.c lib/format/xml_write.h
