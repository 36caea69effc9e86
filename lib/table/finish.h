/* Turning a builder into a table, at once or a few methods at a time. */
#ifndef INLAY_TABLE_FINISH_H
#define INLAY_TABLE_FINISH_H

#include "inlay.h"

/* inlay_builder_finish without the lookup index, for a table that is only walked. */
inlay_status inl_builder_finish_unindexed(inlay_builder *builder, inlay_table **table, inlay_error *error);

/*
 * A reader that never returns to an earlier method can have its methods put in their final form, or *sealed*,
 * while they are still in the cache. It calls this first, on an empty builder, with the size of its XML. A
 * builder that `is_part` can be absorbed, and cannot be finished.
 *
 * After a failure of this or the functions below, the builder may only be freed.
 */
inlay_status inl_builder_seal_early(inlay_builder *builder, size_t xml_bytes, bool is_part,
                                    inlay_error *error);

/* Seals every method so far. Their nodes get other numbers, and can no longer be changed. */
inlay_status inl_builder_seal(inlay_builder *builder, inlay_error *error);

/* The same, but only once enough has been added to be worth it. */
inlay_status inl_builder_seal_if_due(inlay_builder *builder, inlay_error *error);

/* Appends the methods of `part`, which has some and has sealed them all. Frees it, even on failure. */
inlay_status inl_builder_absorb(inlay_builder *builder, inlay_builder *part, inlay_error *error);

#endif
