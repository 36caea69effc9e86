/* Where in the source a call is made and a method is defined, as far as a script's attributes say. */
#ifndef INLAY_MODEL_SOURCE_H
#define INLAY_MODEL_SOURCE_H

#include "base/strings.h"
#include "model/annotations.h"

/* The path is as the compiler saw it, perhaps on another machine. It lives as long as the table. */
struct source_place {
    const char *file;     /* NULL if the place is not known */
    uint32_t line;        /* counted from 1 */
    const char *checksum; /* of the file that was compiled, as base/checksum.h has it; or NULL */
};

/* Where a call is made, in its parent's code. */
struct source_place source_of_call(const inlay_table *table, inlay_node call);

/*
 * Where a root or a call's callee is defined. This is the first line of its code, which may be a little below
 * its declaration.
 */
struct source_place source_of_definition(const inlay_table *table, inlay_node node);

/* "File.cs:12", without the folder and escaped for a terminal; NULL if not known. */
const char *source_short(struct strings *strings, struct source_place place);

/* Each stores a place if it is known. `parent` is where the node's parent is defined. */
void source_note_call(struct annotations *annotations, inlay_node call, struct source_place place,
                      struct source_place parent);
void source_note_definition(struct annotations *annotations, inlay_node node, struct source_place place,
                            struct source_place parent);

#endif
