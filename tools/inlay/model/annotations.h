/* Attributes to be added to the nodes of a table. A table cannot change, so they go into a copy of it. */
#ifndef INLAY_MODEL_ANNOTATIONS_H
#define INLAY_MODEL_ANNOTATIONS_H

#include "base/strings.h"
#include "model/builder.h"

/* Starts as all zeros. */
struct annotations {
    struct annotation *items;
    size_t count, capacity;
    char *values; /* one after another, each with its NUL */
    size_t values_size, values_capacity;
    struct strings keys; /* those that are no constants */
};

/* The value is copied, and the key is not. It replaces an earlier value, the table's own included. */
void annotations_add(struct annotations *annotations, inlay_node node, const char *key, const char *value);

/* Adds all the others, with a prefix before each key. */
void annotations_add_prefixed(struct annotations *annotations, const struct annotations *others,
                              const char *prefix);

void annotations_drop(struct annotations *annotations, const char *key);

/* Sets the flag of each node that gets an attribute. */
void annotations_mark_nodes(const struct annotations *annotations, bool *nodes);

/* Copies every method of the table into a builder, and sets the attributes, the script node's too. */
void annotations_copy_methods(const struct annotations *annotations, struct builder *builder,
                              const inlay_table *table);

void annotations_free(struct annotations *annotations);

#endif
