/* A builder's strings, each kept once. */
#ifndef INLAY_TABLE_STRINGS_H
#define INLAY_TABLE_STRINGS_H

#include "base/buffer.h"
#include "base/error.h"
#include "base/map.h"

/* Starts as {0}. A string is known by the offset of its bytes; 0 is the empty string. */
struct strings {
    struct buffer pool;
    struct map by_hash;
};

/* Comes before each string's bytes in the pool. */
struct prefix {
    uint32_t size;
    uint32_t placed; /* its offset in the table or pool that it was copied to, or 0 until then */
};

static inline struct prefix *strings_prefix(const struct strings *strings, uint32_t string)
{
    return (struct prefix *)(void *)(strings->pool.data + string) - 1;
}

inlay_status inl_strings_intern(struct strings *strings, struct span text, uint32_t *string,
                                inlay_error *error);

enum { STRING_BATCH = 32 };

/*
 * Interns up to STRING_BATCH texts, none of them empty or too long. Their cache misses overlap, so in a large
 * pool this is several times as fast as one at a time.
 */
inlay_status inl_strings_intern_batch(struct strings *strings, const struct span *texts, size_t count,
                                      uint32_t *interned, inlay_error *error);

INL_INLINE void strings_prefetch(const struct strings *strings, uint32_t string)
{
    if (string)
        __builtin_prefetch(strings_prefix(strings, string));
}

static inline const char *strings_text(const struct strings *strings, uint32_t string)
{
    return string ? strings->pool.data + string : "";
}

/* Interns every string of `other`. Afterwards, `other` may only be passed to strings_new_place or freed. */
inlay_status inl_strings_merge(struct strings *strings, struct strings *other, inlay_error *error);

static inline uint32_t strings_new_place(const struct strings *merged, uint32_t string)
{
    return string ? strings_prefix(merged, string)->placed : 0;
}

/*
 * Appends a string to `section` unless it is already there, and returns its offset there. A table's strings
 * are therefore in order of first use, whatever order a reader found them in, and unused ones are left out.
 */
static inline uint32_t strings_place(struct strings *strings, uint32_t string, struct buffer *section)
{
    if (!string)
        return 0;
    struct prefix *prefix = strings_prefix(strings, string);
    if (!prefix->placed) {
        prefix->placed = (uint32_t)section->size;
        inl_buffer_append(section, strings->pool.data + string, prefix->size + 1);
    }
    return prefix->placed;
}

void inl_strings_free(struct strings *strings);

#endif
