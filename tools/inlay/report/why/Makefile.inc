libcommand_a_SOURCES += \
	%D%/cure_checks.c %D%/cure_checks.h \
	%D%/findings.c %D%/findings.h \
	%D%/json.c \
	%D%/summary.c \
	%D%/text.c \
	%D%/why.h
