/* Checking a table that came from a file, so that no walk or lookup of it can stray or run forever. */
#ifndef INLAY_TABLE_VALIDATE_H
#define INLAY_TABLE_VALIDATE_H

#include "table/layout.h"

/* These give NULL, or a static string that says what is wrong. The script is checked first. */
const char *inl_validate_script(const inlay_table *table);
const char *inl_validate_index(const inlay_table *table);

#endif
