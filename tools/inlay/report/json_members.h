/* Members that mean the same in the JSON of every command. Each adds to the object that is open. */
#ifndef INLAY_REPORT_JSON_MEMBERS_H
#define INLAY_REPORT_JSON_MEMBERS_H

#include "model/source.h"
#include "report/json.h"

/* `token`, `hash` and `id`, and the `unlisted_calls` that the entry states. */
void json_add_identity(struct json *json, const inlay_entry *entry);

/* A call's `offset`, `inline` and `reason`. */
void json_add_outcome(struct json *json, const inlay_entry *call);

/* A root's `variant`, `size`, `samples`, `file` and `line`. */
void json_add_compilation(struct json *json, const inlay_table *table, inlay_node root);

/* A rule's `root` and `offset`, and those of `via`, `depth` and `guarded` that it has. */
void json_add_conditions(struct json *json, const inlay_rule *rule);

/* `file` and `line`. */
void json_add_source(struct json *json, struct source_place place);

/* An array of the lines of a text. */
void json_add_lines(struct json *json, const char *key, const char *text);

/* What the compiler knew of a call: its cost, threshold, loop depth and runs. */
void json_add_figures(struct json *json, const inlay_table *table, inlay_node call);

#endif
