# The command: its frame, query, stats and check.
inlay_SOURCES += \
	tools/inlay/arguments.c \
	tools/inlay/cli.h \
	tools/inlay/frame.h \
	tools/inlay/help.c \
	tools/inlay/main.c \
	tools/inlay/memory.c \
	tools/inlay/message.c \
	tools/inlay/script.c \
	tools/inlay/text.c \
	tools/inlay/tree.c \
	tools/inlay/tree.h
