/* What edit, diff, rebase and bisect share in loading scripts, changing decisions and writing the result. */
#ifndef INLAY_CLI_REWRITE_H
#define INLAY_CLI_REWRITE_H

#include "cli/cli.h"

/* clang-format off */
#define OUTPUT_OPTION {"output", 'o', "OUT", "where to write; the ending names the form: .xml, .yaml or .inlay"}
/* clang-format on */

/* Loads two scripts, of which only one may be standard input. A NULL `old` gives NULL. */
void load_both(const struct arguments *arguments, const char *old, const char *new, inlay_table *tables[2]);

struct output {
    const char *path;
    inlay_format format;
    FILE *report; /* for what the command has to say: standard output, unless the script goes there */
};

/* The required option OUTPUT_OPTION. */
struct output output_of(const struct arguments *arguments);

/* Exits if a script plainly cannot be written there, so that no run of a program is wasted. */
void output_check_path(const char *path);

/* A report that is held back, so that it claims nothing unless the script was saved. */
struct held_text {
    FILE *stream;
    char *text;
    size_t size;
};

void hold_text(struct held_text *held);

/* Saves the builder's script, and then prints the report. It frees both. */
void rewrite_finish(const struct arguments *arguments, inlay_builder *builder, struct output output,
                    struct held_text *report);

#define REASON_EDIT_FORCED "forced by inlay edit"
#define REASON_EDIT_VETOED "vetoed by inlay edit"

/* Gives a call the opposite decision. Nobody has listed the calls in a new inline: they are the JIT's. */
void rewrite_flip(inlay_entry *call, const char *reason);

/* Adds a root. If its inlines have `changed`, the sizes and times measured with the old ones are left out. */
inlay_node rewrite_root(inlay_builder *builder, const inlay_table *table, inlay_node root,
                        const inlay_entry *entry, bool changed);

void rewrite_add_rule(inlay_builder *builder, const inlay_rule *rule);
void rewrite_fallbacks(inlay_builder *builder, const inlay_entry *script);

/* Whether a call that `caller` does not list is refused. */
bool refuses_unlisted_calls(const inlay_table *table, const inlay_entry *caller);

#endif
