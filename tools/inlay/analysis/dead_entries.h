/* Finding the entries of a script that a replay will not follow. */
#ifndef INLAY_ANALYSIS_DEAD_ENTRIES_H
#define INLAY_ANALYSIS_DEAD_ENTRIES_H

#include "inlay.h"

struct dead_entry {
    inlay_node node;
    const char *cause; /* what follows the entry's path in a sentence */
};

struct dead_entries {
    struct dead_entry *items; /* the caller frees them */
    size_t count, capacity;
};

/* It asks the engine for each entry of its table, so the matching is the one that a replay uses. */
struct dead_entries dead_entries_find(inlay_engine *engine);

#endif
