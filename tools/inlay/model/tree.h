/* Walking one table and copying it into a builder, which is how every edit is made. These exit on failure. */
#ifndef INLAY_CLI_TREE_H
#define INLAY_CLI_TREE_H

#include "inlay.h"

/*
 * The node after `node` in a depth-first walk of everything below `top`, or INLAY_NONE. Start with
 * `node` = `top`. `*depth`, if given, goes up and down with the walk.
 */
inlay_node tree_next(const inlay_table *table, inlay_node top, inlay_node node, uint32_t *depth);

/* A builder that has the table's fallbacks, rules and script attributes, and no method yet. */
inlay_builder *tree_copy_header(const inlay_table *table);

/* Adds `entry`, with the attributes of `node`, below `parent`. */
inlay_node tree_copy_node(inlay_builder *builder, inlay_node parent, const inlay_table *table,
                          inlay_node node, const inlay_entry *entry);

/* Copies `node` and everything below it. */
inlay_node tree_copy(inlay_builder *builder, inlay_node parent, const inlay_table *table, inlay_node node);

inlay_table *tree_finish(inlay_builder *builder);

#endif
