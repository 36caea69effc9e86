libcommand_a_SOURCES += \
	%D%/findings.h
