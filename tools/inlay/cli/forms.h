/* The forms of a script, with their names and file endings. */
#ifndef INLAY_CLI_FORMS_H
#define INLAY_CLI_FORMS_H

#include "inlay.h"

#define FORM_WORDS "xml, yaml, image, jit-hex or jit-decimal"

/* These return false, and leave `*format` alone, if the word or the path's ending names no form. */
bool form_of_word(const char *word, inlay_format *format);
bool form_of_path(const char *path, inlay_format *format);

const char *form_ending(inlay_format format);

/* The length of a path without its ending, whether that names a form or not. */
size_t path_stem_length(const char *path);

#endif
