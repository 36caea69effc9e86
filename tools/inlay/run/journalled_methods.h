/* Making a table of the methods that a process has recorded in its journal. */
#ifndef INLAY_RUN_JOURNALLED_METHODS_H
#define INLAY_RUN_JOURNALLED_METHODS_H

#include "run/journals.h"

/*
 * `*table` is NULL if the process does not record. If the journal is damaged, it returns false, and the table
 * has the methods that came before the damage.
 */
bool journalled_methods_build(inlay_table **table, const struct journal_file *journal, inlay_error *error);

#endif
