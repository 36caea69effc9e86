/* Naming roots, calls and the paths between them, in the one way that every command does. */
#ifndef INLAY_REPORT_CALL_PATH_H
#define INLAY_REPORT_CALL_PATH_H

#include "base/strings.h"
#include "compare/alignment.h"
#include "model/source.h"

/* "App:Main() [tier1]" for a root, and "Cart:Total() at 12" for a call. It is escaped. */
const char *step_label(struct strings *strings, const inlay_entry *step, bool is_root);

/* The steps on one line: "App:Main() > Cart:Total() at 12". It is escaped. */
const char *path_label(struct strings *strings, const struct call_path *path);

/* The same for a node of a script, and for a row of two. */
const char *node_path_label(struct strings *strings, struct method_index *script, inlay_node node);
const char *row_path_label(struct strings *strings, struct alignment *scripts, uint32_t row);

/* The last step of a row's path. */
const char *row_label(struct strings *strings, struct alignment *scripts, uint32_t row);

/* Where a row's call is made or its root is defined, by the new script, or else by the old one. */
struct source_place row_source(const struct alignment *scripts, uint32_t row);

/* The same for where the row's method is defined. */
struct source_place row_definition(const struct alignment *scripts, uint32_t row);

/* " (File.cs:12)", to follow a label, or "" if the place is not known. It is escaped. */
const char *source_suffix(struct strings *strings, struct source_place place);

/* "cost 475 against a threshold of 225", or NULL if the compiler gave no figures for the call. */
const char *cost_label(struct strings *strings, const inlay_table *table, inlay_node call);

#endif
