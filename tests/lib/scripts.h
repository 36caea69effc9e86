/* Making tables in tests, and describing them in one line. */
#ifndef TESTS_SCRIPTS_H
#define TESTS_SCRIPTS_H

#include <criterion/criterion.h>

#include "base/buffer.h"

/* What came of loading a script, whose name is "(memory)". */
struct loaded {
    inlay_table *table;
    inlay_error error;
    struct buffer warnings; /* a line each */
};

struct loaded load_bytes(struct span bytes, uint64_t flags);
void loaded_free(struct loaded *loaded);

/* Options that append each warning to `warnings`. */
inlay_options collecting_options(struct buffer *warnings);

/*
 * Appends a table's methods as "TOKEN:HASH#ID@OFFSET'name'(reason)[flags]{key=value}<calls>", with numbers
 * in hex but the offset, "!" before a failure, and absent parts left out.
 */
void outline(const inlay_table *table, struct buffer *out);

/* Checks the outline and warnings of a script, or the error that refuses it. */
void expect_script(const char *script, uint64_t flags, const char *expected, const char *warnings);
void expect_refusal(const char *script, const char *message);

inlay_builder *new_builder(void);
inlay_node add_entry(inlay_builder *builder, inlay_node parent, inlay_entry entry);
inlay_table *finish_table(inlay_builder *builder);
inlay_engine *finish_engine(inlay_builder *builder);
inlay_engine *open_text(const char *script, const inlay_options *options);

/* The caller frees the buffer. */
struct buffer image_of(const inlay_table *table);

/* A scratch folder that is the working directory for one test, as a suite's `init` and `fini`. */
void enter_scratch(void);
void leave_scratch(void);
void write_file(const char *path, struct span bytes);

#endif
