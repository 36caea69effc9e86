/* Names for lists in which a method's instantiations are one row, and which must be short. */
#ifndef INLAY_MODEL_NAMES_SHORT_NAMES_H
#define INLAY_MODEL_NAMES_SHORT_NAMES_H

#include <stddef.h>
#include <stdint.h>

/* "List`1:Add" for "List`1[int]:Add(int)". The caller frees it. */
char *name_plain(const char *name);

/* What a method's instantiations share: the plain name if it is generic, else all of it. The caller frees it.
 */
char *name_of_instantiations(const char *name);

struct short_name {
    const char *name;
    uint64_t group; /* labels need to differ only within a group */
    char *label;    /* the caller frees it */
};

/*
 * Labels each name, with its namespace or signature only where another would have the same label. `shorten`
 * may be NULL. It gives one more label to try before the full name, which is then freed or kept.
 */
void short_names_choose(struct short_name *names, size_t count, char *(*shorten)(const char *name));

#endif
