/* What the tests of the forms share: scripts from text and back, and random ones. */
#ifndef INLAY_TESTS_FORMS_H
#define INLAY_TESTS_FORMS_H

#include "base/buffer.h"

/* Warnings, one a line. */
struct heard {
    char text[4096];
    unsigned count;
};

/* Options that add each warning to `heard`. */
inlay_options forms_listening(struct heard *heard, uint64_t flags);

/* Reads text as the file "in". */
inlay_status forms_try_read(inlay_table **table, struct span text, const inlay_options *options,
                            inlay_error *error);

/* These fail the test on an error. The caller frees the result. */
inlay_table *forms_read(struct span text, const inlay_options *options);
struct buffer forms_write(const inlay_table *table, inlay_format format, const inlay_options *options);

/*
 * All that a table says, a node a line and indented by depth, in words that owe nothing to any writer:
 * "Name 6000002:98e01476 @5 flags=1 (reason) calls=jit key=value". The caller frees it.
 */
char *forms_outline(const inlay_table *table);

/* The text must read as this outline, with one warning for each of `warnings`, a list that ends in NULL. */
void forms_expect(const char *text, uint64_t flags, const char *outline, const char *const *warnings);

/* The text must be refused with a message that starts like this. */
void forms_expect_error(const char *text, inlay_status status, const char *message);

/* The first line of the outline of a typed sidecar, and of a JIT's text trees or events. */
#define TYPED_OUTLINE " methods=jit calls=jit"
#define PRINTOUT_OUTLINE TYPED_OUTLINE " printout=yes"

#define WARNINGS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define NO_WARNINGS ((const char *const[]){NULL})

/* A forest with every kind of field, duplicates and awkward text. The caller frees it. */
inlay_table *forms_random_script(unsigned seed);

/* One method with a chain of inlines this deep, each at offset 1 with token 06000002 and hash 2. */
inlay_table *forms_chain(uint32_t depth);

#endif
