/* Building the wide groups of an index. See index_layout.h. */
#ifndef INLAY_TABLE_WIDE_GROUPS_H
#define INLAY_TABLE_WIDE_GROUPS_H

#include "base/error.h"
#include "table/index_layout.h"

/*
 * Makes a wide group of these calls, whose own links must be final, and sets `*link`. If they need a
 * directory, it changes nothing. `sections` are those of the index that is being built.
 */
inlay_status inl_wide_group_build(struct buffer sections[SECTION_COUNT], struct range calls, uint32_t *link,
                                  inlay_error *error);

#endif
