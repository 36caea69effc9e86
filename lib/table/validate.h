/* Validating a table from a file, so that no walk or lookup can read out of bounds or run forever. */
#ifndef INLAY_TABLE_VALIDATE_H
#define INLAY_TABLE_VALIDATE_H

#include "table/layout.h"

/* These return NULL, or a static string that says what is wrong. Validate the script before the index. */
const char *inl_validate_script(const inlay_table *table);
const char *inl_validate_index(const inlay_table *table);

#endif
