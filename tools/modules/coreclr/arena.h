/* Memory that lasts for one compilation. */
#ifndef INLAY_CORECLR_ARENA_H
#define INLAY_CORECLR_ARENA_H

#include <stdbool.h>
#include <stddef.h>

/* Starts as {0}. */
struct arena {
    struct arena_block *blocks;
    char *next;
    size_t room;
    bool failed; /* an allocation failed, so the compilation's results are incomplete */
};

/* These return NULL when memory runs out. A copy has a zero byte after it. */
void *arena_zeroed(struct arena *arena, size_t size);
void *arena_copy(struct arena *arena, const void *bytes, size_t size);

void arena_free(struct arena *arena);

#endif
