/* Building a table's lookup index, which index_layout.h describes. */
#ifndef INLAY_TABLE_INDEX_H
#define INLAY_TABLE_INDEX_H

#include "table/layout.h"

/* Replaces the table's index. After a failure the table may only be freed. */
inlay_status inl_index_build(inlay_table *table, bool with_ids, inlay_error *error);

/* Makes a table that borrows this one's script and has its whole index. The caller frees it, also on failure.
 */
inlay_status inl_index_full_view(const inlay_table *table, inlay_table **view, inlay_error *error);

#endif
