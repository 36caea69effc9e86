/* Saving a script under the name that the command line gives. */
#ifndef INLAY_CLI_OUTPUT_H
#define INLAY_CLI_OUTPUT_H

#include "cli/arguments.h"

/* clang-format off */
#define OUTPUT_OPTION {"output", 'o', "OUT", "the file to write; its ending chooses the form: .xml, .yaml or .inlay"}
/* clang-format on */

struct output {
    const char *path; /* "-" is standard output; an ending such as .zst compresses the file */
    inlay_format format;
};

/*
 * The form is that of the path's ending, or else XML. It exits if the ending names another format, so call it
 * before a program is run.
 */
struct output output_named(const char *path);

/* The same for OUTPUT_OPTION, which must have been given. */
struct output output_of(const struct arguments *arguments);

/* For a form that --to chose. It exits if the path's ending names another form or format. */
struct output output_in_form(const char *path, inlay_format format);

/* Whether the path is "-", or another name of standard output. */
bool output_is_standard(const char *path);

/*
 * For a name that the user did not give: `path` if nothing has that name, or else the first free one such as
 * "app.2.html". A regular file that `is_replaceable` accepts counts as free; the function may be NULL. Ask
 * just before writing, since a program may make files. The caller frees the result.
 */
char *output_spare_path(const char *path, bool (*is_replaceable)(const char *path));

/*
 * For a lesser result, which must not replace a better one: if app.xml exists, a free name such as
 * "app.WORD.xml", and else NULL. The caller frees it.
 */
char *output_path_beside(const char *path, const char *word);

/* Exits if the file clearly cannot be written, so that no run of a program is wasted. */
void output_check(const struct output *output);

/* Where the command's own report goes: standard output, unless the script goes there. */
FILE *output_report_stream(const struct output *output);

/* Saves a script. The second exits if it fails. */
bool output_try_save(const struct output *output, const inlay_table *table, inlay_error *error);
void output_save(const struct output *output, const inlay_table *table);

/* Saves whatever `write` produces, as inlay_publish does. A compressed stream has no file descriptor. */
bool output_try_write(const struct output *output,
                      inlay_status (*write)(void *user, FILE *stream, inlay_error *error), void *user,
                      inlay_error *error);

#endif
