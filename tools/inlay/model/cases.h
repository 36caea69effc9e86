/*
 * The cases of a recording: the parts of its run that are reported apart, each under its name. A benchmark's
 * cases are such parts. Most recordings have none.
 *
 * A case has some of the roots, which it may share with others, and samples of its own. The recording's plain
 * samples are those of all its cases together. Cases are numbered from 0 here, and from 1 in the attributes.
 */
#ifndef INLAY_MODEL_CASES_H
#define INLAY_MODEL_CASES_H

#include "model/annotations.h"
#include "model/time/time_tree.h"

size_t cases_count(const inlay_table *table);

/* It is not escaped, and lives as long as the table. */
const char *case_name(const inlay_table *table, size_t number);

/* The case as a recording of its own, which has no cases. The caller frees it. */
inlay_table *case_extract(const inlay_table *table, size_t number, inlay_error *error);

/* The name of the case that a table was extracted as, or NULL. */
const char *case_name_of_extract(const inlay_table *table);

/* ---- Making them ---- */

void case_add_root(struct annotations *annotations, size_t number, inlay_node root);

/* Gives the case these facts in place of the recording's own samples. */
void case_add_facts(struct annotations *annotations, size_t number, const struct annotations *facts);

void case_store(struct builder *builder, size_t number, const char *name, const struct time_tree *time);

/* Whether an attribute belongs to some case. */
bool is_case_attribute(const char *key);

#endif
