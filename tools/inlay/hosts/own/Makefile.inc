libcommand_a_SOURCES += \
	%D%/host.c
