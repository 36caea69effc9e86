/* Putting drafts and their attributes in the table's order. */
#ifndef INLAY_TABLE_ARRANGE_H
#define INLAY_TABLE_ARRANGE_H

#include "table/builder_state.h"

/*
 * Orders and links the drafts, orders their attributes, and removes whatever was dropped. Their strings stay
 * as they are. These return false if memory runs out.
 */
bool inl_arrange_drafts(inlay_builder *builder);

/* Sorts the script's own attributes, and moves them to the front of the others. */
bool inl_arrange_script_attributes(inlay_builder *builder);

#endif
