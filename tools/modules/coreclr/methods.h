/*
 * The methods and types that one compilation has met, by handle. What may be kept for longer is in
 * permanent.h.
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
    bool lacks_signature;            /* the runtime could not load its types */
    struct description *description; /* naming.c's */
    const uint8_t *il;               /* once the JIT has fetched its body */
    uint32_t il_size;
    struct given_profile *profile;     /* profiles.c's */
    const struct site *previewed_site; /* the last for which steering.c asked whether to force it */
    uint32_t previewed_flags;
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
