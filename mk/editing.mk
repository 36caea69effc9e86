# edit, diff, rebase and bisect.
inlay_SOURCES += tools/inlay/selection.c tools/inlay/selection.h
