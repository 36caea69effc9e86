/* Turning a builder into a table. */
#ifndef INLAY_TABLE_FINISH_H
#define INLAY_TABLE_FINISH_H

#include "inlay.h"

/* inlay_builder_finish without the lookup index, for a table that is only walked. */
inlay_status inl_builder_finish_unindexed(inlay_builder *builder, inlay_table **table, inlay_error *error);

#endif
