/* Building a table's lookup index, which index_layout.h describes. */
#ifndef INLAY_TABLE_INDEX_H
#define INLAY_TABLE_INDEX_H

#include "table/layout.h"

/* Replaces the table's index. After a failure the table may only be freed. */
inlay_status inl_index_build(inlay_table *table, bool with_ids, inlay_error *error);

/*
 * Creates a table that borrows this one's script and has its own index, which includes the ids. The caller
 * frees it, even after a failure.
 */
inlay_status inl_index_full_view(const inlay_table *table, inlay_table **view, inlay_error *error);

#endif
