/* A set of strings, each kept once. */
#ifndef INLAY_TABLE_STRINGS_H
#define INLAY_TABLE_STRINGS_H

#include "base/buffer.h"
#include "base/error.h"
#include "table/string_hash.h"

struct string_slot {
    uint32_t hash;
    uint32_t string; /* 0 in an empty slot */
};

/* Starts as {0}. A string is known by the offset of its bytes; 0 is the empty string. */
struct strings {
    struct buffer pool;
    struct string_slot *slots; /* at most half are in use */
    size_t count, capacity;
    bool is_bare; /* the strings have no prefixes, so the pool is a table's section as it stands */
};

/* Comes before each string's bytes, unless the pool is bare. */
struct prefix {
    uint32_t size;
    uint32_t placed; /* its offset in the pool that it was copied to, or 0 until then */
};

/* Text that is not empty, not too long and free of NULs, with its hash. */
struct hashed_text {
    const char *data;
    uint32_t size, hash;
};

INL_INLINE struct hashed_text strings_hashed(struct span text)
{
    return (struct hashed_text){text.data, (uint32_t)text.size, string_hash(text.data, text.size)};
}

static inline struct prefix *strings_prefix(const struct strings *strings, uint32_t string)
{
    return (struct prefix *)(void *)(strings->pool.data + string) - 1;
}

static inline const char *strings_text(const struct strings *strings, uint32_t string)
{
    return string ? strings->pool.data + string : "";
}

/* Slots are in order of hash, so that growing the set writes them in order too. */
static inline size_t strings_home(const struct strings *strings, uint32_t hash)
{
    return (size_t)((uint64_t)hash * strings->capacity >> 32);
}

/* The first slot from `at` on that is empty or has this hash. The capacity is not 0. */
static inline size_t strings_probe(const struct strings *strings, size_t at, uint32_t hash)
{
    for (;; at++) {
        at = at == strings->capacity ? 0 : at;
        if (strings->slots[at].hash == hash || !strings->slots[at].string)
            return at;
    }
}

/*
 * Finding a string takes two cache misses in a row. A caller with many strings overlaps them with other work:
 * it prefetches the slot, some time later the text, and later still it interns. The capacity is not 0.
 */
INL_INLINE void strings_prefetch_slot(const struct strings *strings, struct hashed_text text)
{
    __builtin_prefetch(&strings->slots[strings_home(strings, text.hash)]);
}

/*
 * Returns the first string with the same hash, or 0. The prefetches cover a name of about 250 bytes, because
 * a loop over its cache lines would end in a misprediction.
 */
INL_INLINE uint32_t strings_prefetch_text(const struct strings *strings, struct hashed_text text)
{
    uint32_t likely =
        strings->slots[strings_probe(strings, strings_home(strings, text.hash), text.hash)].string;
    if (likely) {
#pragma GCC unroll 5
        for (size_t quarter = 0; quarter <= 4; quarter++)
            __builtin_prefetch(strings->pool.data + likely + text.size / 4 * quarter);
    }
    return likely;
}

/* `string` is not 0. */
INL_INLINE bool strings_equal(const struct strings *strings, uint32_t string, struct hashed_text text)
{
    const char *known = strings->pool.data + string;
    bool has_size = strings->is_bare ? text.size < strings->pool.size - string && known[text.size] == '\0'
                                     : strings_prefix(strings, string)->size == text.size;
    return has_size && memcmp(known, text.data, text.size) == 0;
}

INL_INLINE void strings_prefetch_prefix(const struct strings *strings, uint32_t string)
{
    if (string)
        __builtin_prefetch(strings_prefix(strings, string));
}

/* Makes room in the set for this many strings in all. A failure changes nothing. */
bool inl_strings_reserve(struct strings *strings, size_t count);

/* Rejects text that is too long or contains a NUL. */
inlay_status inl_strings_intern(struct strings *strings, struct span text, uint32_t *string,
                                inlay_error *error);
inlay_status inl_strings_intern_hashed(struct strings *strings, struct hashed_text text, uint32_t *string,
                                       inlay_error *error);

/*
 * Interns every string of `other`, in order. That must not be bare, and afterwards may only be passed to
 * strings_new_place or freed.
 */
inlay_status inl_strings_merge(struct strings *strings, struct strings *other, inlay_error *error);

static inline uint32_t strings_new_place(const struct strings *merged, uint32_t string)
{
    return string ? strings_prefix(merged, string)->placed : 0;
}

void inl_strings_free(struct strings *strings);

#endif
