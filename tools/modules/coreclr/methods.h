/*
 * The methods and types that one compilation has seen, by handle. permanent_cache.h caches them across
 * compilations.
 */
#ifndef INLAY_CORECLR_METHODS_H
#define INLAY_CORECLR_METHODS_H

#include "arena.h"
#include "inlay.h"
#include "jit.h"

/* `struct known` is a hash table keyed by handle. Each of its entries starts with this. */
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
    bool has_force_attribute, is_virtual;
    bool lacks_signature; /* the runtime could not load its types */
    bool was_banned;      /* the runtime has just been told never to inline it */
    bool is_tail_called;
    bool has_known_loops;
    const struct loop *loops;        /* private to loops.c */
    struct description *description; /* private to naming.c */
    const uint8_t *il;               /* once the JIT has fetched its body */
    uint32_t il_size;
    uint32_t argument_count, local_count, handler_count; /* known together with the IL */
    const void *module;                                  /* known together with the IL */
    struct signature locals;                             /* known together with the IL */
    struct given_profile *profile;                       /* private to profiles.c */
    /* These three cache the policy's last answer to whether a call of this method is forced. */
    const struct site *previewed_site;
    uint32_t previewed_flags;
    bool is_forced_there;
    /* The names that this compilation is the first to record, and the next method that has such a name. */
    uint32_t new_name_numbers[2];
    struct method *next_newly_named;
    struct call *calls;         /* of this method, newest first */
    struct site *virtual_sites; /* the sites that still call it virtually, newest first */
};

struct methods {
    const struct ee *ee;
    struct arena *arena;
    struct known methods, types;
    bool marks_async; /* the id scheme tells the two forms of an async method apart */
};

/* NULL for a NULL handle, or if memory ran out. */
struct method *methods_get(struct methods *methods, method_handle handle);

/* With its lowest bit set, a body's `module` is not a module: the runtime has generated that IL. */
static inline bool method_has_generated_il(const struct method *method)
{
    return (uintptr_t)method->module & 1;
}

/* Accepts NULL for the method. */
void method_remember_body(struct method *method, const struct method_body *body);

#endif
