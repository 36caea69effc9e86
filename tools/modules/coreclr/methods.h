/*
 * The methods and types that one compilation has met, by handle. Nothing is kept for longer, because the
 * runtime gives the handle of a collected method or type to the next one.
 */
#ifndef INLAY_CORECLR_METHODS_H
#define INLAY_CORECLR_METHODS_H

#include "arena.h"
#include "inlay.h"
#include "jit.h"

/* The first member of whatever a `struct known` holds. */
struct known_entry {
    void *handle;
    struct known_entry *next;
};

enum { KNOWN_BUCKET_BITS = 8 };

struct known {
    struct known_entry *buckets[1 << KNOWN_BUCKET_BITS];
};

/* The entry for a handle. A new one has `size` bytes, zero but for the handle. NULL if memory ran out. */
void *known_get(struct known *known, struct arena *arena, void *handle, size_t size);

struct method {
    struct known_entry entry;
    bool has_force_attribute;
    struct description *description;   /* naming.c's */
    const struct site *previewed_site; /* the last for which steering.c asked whether to force it */
    bool is_forced_there;
    struct call *calls;         /* of this method, newest first */
    struct site *virtual_sites; /* that name it and have stayed virtual, newest first */
};

struct methods {
    const struct ee *ee;
    struct arena *arena;
    struct known methods, types;
};

/* NULL for a NULL handle, or if memory ran out. */
struct method *methods_get(struct methods *methods, method_handle handle);

#endif
