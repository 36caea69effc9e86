/*
 * Building a table from the nodes of others, which is how every edit is made. A builder keeps its first error
 * and ignores what follows, so that only builder_finish needs checking.
 */
#ifndef INLAY_MODEL_BUILDER_H
#define INLAY_MODEL_BUILDER_H

#include "inlay.h"

struct builder {
    inlay_builder *library; /* NULL after an error */
    inlay_error error;
};

void builder_begin(struct builder *builder);

/* Begins with the fallbacks, rules and script attributes of a table, and no method yet. */
void builder_begin_like(struct builder *builder, const inlay_table *table);

/* The same with only the attributes whose keys are `wanted`. */
void builder_begin_with_attributes(struct builder *builder, const inlay_table *table,
                                   bool (*wanted)(const char *key));

void builder_set_fallbacks(struct builder *builder, const inlay_entry *script);
void builder_add_rule(struct builder *builder, const inlay_rule *rule);
void builder_set_attribute(struct builder *builder, inlay_node node, const char *key, const char *value);
inlay_node builder_add(struct builder *builder, inlay_node parent, const inlay_entry *entry);

/* Copies the attributes of `node` whose keys are `wanted`, or all of them if that is NULL. */
void builder_copy_attributes(struct builder *builder, inlay_node copy, const inlay_table *table,
                             inlay_node node, bool (*wanted)(const char *key));

/* Adds `entry`, with the attributes of `node`, below `parent`. */
inlay_node builder_copy_node(struct builder *builder, inlay_node parent, const inlay_table *table,
                             inlay_node node, const inlay_entry *entry);

/* Copies `node` and everything below it. */
inlay_node builder_copy_tree(struct builder *builder, inlay_node parent, const inlay_table *table,
                             inlay_node node);

/* Copies every method of a table. Returns what that adds to the numbers of their nodes. */
uint32_t builder_copy_methods(struct builder *builder, const inlay_table *table);

/* Ends the builder. Gives the table, which the caller frees, or NULL and the first error. */
inlay_table *builder_finish(struct builder *builder, inlay_error *error);

/* A copy of a table with more rules after its own. A NULL table stands for one that leaves all to the
 * compiler. */
inlay_table *table_with_rules(const inlay_table *table, const inlay_rule *rules, size_t count,
                              inlay_error *error);

#endif
