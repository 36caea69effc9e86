/* Searching a command line, of which an argument @FILE stands for the arguments in that file. */
#ifndef INLAY_LLVM_RESPONSE_FILES_H
#define INLAY_LLVM_RESPONSE_FILES_H

#include <stdbool.h>

enum response_syntax {
    RESPONSE_WORDS, /* a linker's: white space parts them, unless it is in quotes or after a backslash */
    RESPONSE_LINES  /* rustc's: each line is one argument */
};

/* Whether an argument matches a pattern of fnmatch. `arguments` ends in NULL. */
bool arguments_match(char *const *arguments, enum response_syntax syntax, const char *pattern);

/* Cuts the next argument out of a file's text, in place, and moves `*text` past it. NULL at the end. */
char *response_next(char **text, enum response_syntax syntax);

#endif
