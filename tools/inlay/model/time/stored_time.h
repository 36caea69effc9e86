/* A time tree as attributes of a script. docs/reference/formats/time-tree.md describes the text. */
#ifndef INLAY_MODEL_TIME_STORED_TIME_H
#define INLAY_MODEL_TIME_STORED_TIME_H

#include "model/builder.h"
#include "model/time/time_tree.h"

/*
 * Sets the attributes of the script node, once every process has added to the tree. A tree with no node and
 * no run sets none.
 */
void time_tree_store(const struct time_tree *tree, struct builder *builder);

/* The same with a prefix before each key. */
void time_tree_store_prefixed(const struct time_tree *tree, struct builder *builder, const char *prefix);

/*
 * Reads a script's tree into an empty one, which stays empty if the script has none. Returns false if it is
 * damaged or incomplete. The tree then holds what came before the damage, and must still be freed.
 */
bool time_tree_load(struct time_tree *tree, const inlay_table *table);

/* Whether a script's attribute is a piece of its tree. */
bool is_time_tree_attribute(const char *key);

/* The text that the pieces are cut from. The caller frees it. */
char *time_tree_text(const struct time_tree *tree);

/* Like time_tree_load, from that text, which it overwrites. */
bool time_tree_parse(struct time_tree *tree, char *text);

#endif
