/* Printing a script's trees for programs and spreadsheets. docs/reference/json.md has the schema. */
#ifndef INLAY_REPORT_TREE_DATA_H
#define INLAY_REPORT_TREE_DATA_H

#include "model/filter.h"

/* The shown nodes, nested. */
void tree_print_json(struct method_index *script, const struct selection *selection);

/* A row for each chosen call. */
void tree_print_csv(struct method_index *script, const struct selection *selection);

#endif
