/* Finding out whether the first call that matches a query is always the right one. See index_layout.h. */
#ifndef INLAY_TABLE_RIVALS_H
#define INLAY_TABLE_RIVALS_H

#include "table/index_layout.h"

/* Whether one of `count` consecutive calls could take precedence over an earlier one. */
bool inl_has_rivals(const struct index *index, inlay_node first, uint32_t count);

#endif
