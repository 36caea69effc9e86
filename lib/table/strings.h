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

/* Text that is to be interned. */
struct wanted_text {
    struct hashed_text text;
    uint32_t likely; /* the first string with the same hash, or 0 */
};

/*
 * Finding a string takes two cache misses in a row, and in a large pool each is a TLB miss too. A prefetch
 * holds up later instructions until its address is translated, so these issue many together, and their page
 * walks overlap. Call the first, some time later the second, and later still strings_intern_wanted. The
 * capacity is not 0.
 */
void inl_strings_prefetch_slots(const struct strings *strings, const struct wanted_text *wanted,
                                size_t count);
void inl_strings_prefetch_likely(const struct strings *strings, struct wanted_text *wanted, size_t count);

/* `string` is not 0. */
INL_INLINE bool strings_equal(const struct strings *strings, uint32_t string, struct hashed_text text)
{
    const char *known = strings->pool.data + string;
    bool has_size = strings->is_bare ? text.size < strings->pool.size - string && known[text.size] == '\0'
                                     : strings_prefix(strings, string)->size == text.size;
    return has_size && memcmp(known, text.data, text.size) == 0;
}

/*
 * Prefetches the likely string beyond its first cache line. This is best spread among other work, since a
 * processor drops prefetches when too many are under way. It covers about 250 bytes, because a loop over the
 * lines would end in a misprediction.
 */
INL_INLINE void strings_prefetch_rest(const struct strings *strings, const struct wanted_text *wanted)
{
    if (!wanted->likely)
        return;
#pragma GCC unroll 4
    for (size_t quarter = 1; quarter <= 4; quarter++)
        __builtin_prefetch(strings->pool.data + wanted->likely + wanted->text.size * quarter / 4);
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

INL_INLINE inlay_status strings_intern_wanted(struct strings *strings, const struct wanted_text *wanted,
                                              uint32_t *string, inlay_error *error)
{
    if (!wanted->likely || !strings_equal(strings, wanted->likely, wanted->text))
        return inl_strings_intern_hashed(strings, wanted->text, string, error);
    *string = wanted->likely;
    return INLAY_OK;
}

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
