/* Naming roots, calls and paths for people. Labels are escaped, and the caller frees them. */
#ifndef INLAY_CLI_LABEL_H
#define INLAY_CLI_LABEL_H

#include "inlay.h"

/* "App:Main() [tier1]" for a root, and "Cart:Total() at 12" for a call. */
char *entry_label(const inlay_entry *entry, bool is_root);

/* "LABEL > PATH". It frees both. */
char *path_prepend(char *label, char *path);

/* The ending of a noun after a number. */
static inline const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

#endif
