/* How much memory a table and its index take, and what else is too slow to find out for each compilation. */
#ifndef INLAY_TABLE_SIZES_H
#define INLAY_TABLE_SIZES_H

#include "table/layout.h"

/* Sets the table's members that describe its index. It must follow every change of the index. */
void inl_table_survey(inlay_table *table);

#endif
