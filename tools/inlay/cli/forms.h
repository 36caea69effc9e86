/* The forms of a script, with their names and file endings. */
#ifndef INLAY_CLI_FORMS_H
#define INLAY_CLI_FORMS_H

#include "base/codecs.h"
#include "inlay.h"

#define FORM_WORDS "xml, yaml, image, jit-hex or jit-decimal"

/* These return false, and leave `*format` alone, if the word or the path's ending names no form. */
bool form_of_word(const char *word, inlay_format *format);
bool form_of_path(const char *path, inlay_format *format);

/* Whether the ending is that of a known format that is no script. `*advice` is how to get that, or NULL. */
bool path_names_other_format(const char *path, const char **advice);

bool path_names_page(const char *path);

const char *form_ending(inlay_format format);

/* The compression that a path's last ending asks for, as in "app.xml.zst", or NULL. */
const struct codec *codec_of_path(const char *path);

/* The length of a path without any ending for compression. */
size_t path_uncompressed_length(const char *path);

/* The same without the ending before that either, whether it names a form or not. */
size_t path_stem_length(const char *path);

#endif
