/* What a script's names say about how a pattern is to be read. */
#ifndef INLAY_MODEL_NAMES_NAME_INDEX_H
#define INLAY_MODEL_NAMES_NAME_INDEX_H

#include "model/names/suggestions.h"

/* Starts with only `table` set, and is built when first needed. */
struct name_index {
    const inlay_table *table;
    struct known_names all, spaced;
    struct keyed *by_stem; /* places in `all` */
};

/*
 * A callee that was neither inlined nor compiled has its signature nowhere in a recording. Returns whether
 * `name` is such a one, and may be an overload that the pattern asks for. It is not, if the script shows
 * that overload to be another method.
 */
bool name_may_be_overload(struct name_index *index, const char *name, const char *pattern);

/* Whether a pattern that looks like a list is one of the script's names, which has spaces in it. */
bool pattern_is_spaced_name(struct name_index *index, const char *pattern);

void name_index_free(struct name_index *index);

#endif
