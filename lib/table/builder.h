/* The builder's internal interface, for the library's readers and the recorder. */
#ifndef INLAY_TABLE_BUILDER_H
#define INLAY_TABLE_BUILDER_H

#include "base/buffer.h"
#include "base/error.h"

/* A string that a builder has interned. 0 is the empty string, which in an entry means "absent". */
typedef uint32_t text_id;

/* Rejects text that is too long or contains a NUL. */
inlay_status inl_builder_intern(inlay_builder *builder, struct span text, text_id *id, inlay_error *error);

/* Valid until the builder next changes. */
const char *inl_builder_text(const inlay_builder *builder, text_id id);

/* Adds an unidentified node to be filled in later, so that its children can be added before its fields. */
inlay_status inl_builder_reserve(inlay_builder *builder, inlay_node parent, inlay_node *node,
                                 inlay_error *error);

/* inlay_builder_set, with interned strings in place of the entry's own. */
inlay_status inl_builder_fill(inlay_builder *builder, inlay_node node, const inlay_entry *entry, text_id name,
                              text_id reason, inlay_error *error);

/* Gives a filled node this fallback for whatever it has not stated one for. */
void inl_builder_default_fallback(inlay_builder *builder, inlay_node node, inlay_fallback fallback);

/*
 * Marks the script as a JIT's printout. A JIT prints only the methods that it was asked for, and a paste may
 * hold any part of those, so the rest is left to the compiler.
 */
inlay_status inl_builder_mark_printout(inlay_builder *builder, inlay_error *error);

/* builder_name_later for text that does not last and is not yet checked. Returns 0 if it is empty or invalid.
 */
text_id inl_builder_copy_name_for_later(inlay_builder *builder, struct span name);

inlay_status inl_builder_attach(inlay_builder *builder, inlay_node node, text_id key, text_id value,
                                inlay_error *error);

/* The same for a key that the node does not have yet. Returns false if it has, or on any failure. */
bool inl_builder_attach_new(inlay_builder *builder, inlay_node node, text_id key, text_id value);

/* Whether the node has this attribute, and if so its value. */
bool inl_builder_attached(const inlay_builder *builder, inlay_node node, text_id key, text_id *value);

/* Also the number that the next node will get. */
uint32_t inl_builder_node_count(const inlay_builder *builder);

/* Leaves a node and everything below it out of the table. */
void inl_builder_drop(inlay_builder *builder, inlay_node node);

#endif
