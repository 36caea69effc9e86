#include "table/strings.h"

#include "table/layout.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

static size_t padded_size(size_t size)
{
    return (size / _Alignof(struct prefix) + 1) * _Alignof(struct prefix);
}

static inlay_status add(struct strings *strings, struct span text, uint64_t key, uint32_t *string,
                        inlay_error *error)
{
    if (memchr(text.data, '\0', text.size))
        return inl_fail(error, INLAY_ERROR_FORMAT, "a name or value holds a NUL byte");
    size_t padded = padded_size(text.size);
    size_t start = strings->pool.size + sizeof(struct prefix);
    if ((uint64_t)start + padded > MAX_TABLE_BYTES)
        return inl_fail(error, INLAY_ERROR_LIMIT, TABLE_LIMIT_MESSAGE);
    if (!inl_buffer_extend(&strings->pool, sizeof(struct prefix) + padded))
        return inl_fail_memory(error);
    if (!inl_map_add(&strings->by_hash, key, (uint32_t)start)) {
        strings->pool.size = start - sizeof(struct prefix);
        return inl_fail_memory(error);
    }

    *string = (uint32_t)start;
    *strings_prefix(strings, *string) = (struct prefix){.size = (uint32_t)text.size};
    memcpy(strings->pool.data + start, text.data, text.size);
    strings->pool.data[start + text.size] = '\0';
    return INLAY_OK;
}

inlay_status inl_strings_intern(struct strings *strings, struct span text, uint32_t *string,
                                inlay_error *error)
{
    *string = 0;
    if (text.size == 0)
        return INLAY_OK;
    if (text.size > INLAY_MAX_TEXT)
        return inl_fail(error, INLAY_ERROR_LIMIT, "a name or value exceeds the limit of 64 KiB");

    /* Should two strings share a hash, the later takes the next key. */
    for (uint64_t key = XXH3_64bits(text.data, text.size);; key++) {
        uint32_t known = inl_map_get(&strings->by_hash, key);
        if (!known)
            return add(strings, text, key, string, error);
        if (strings_prefix(strings, known)->size == text.size &&
            memcmp(strings->pool.data + known, text.data, text.size) == 0) {
            *string = known;
            return INLAY_OK;
        }
    }
}

inlay_status inl_strings_merge(struct strings *strings, struct strings *other, inlay_error *error)
{
    for (size_t string = sizeof(struct prefix); string < other->pool.size;) {
        struct prefix *prefix = strings_prefix(other, (uint32_t)string);
        INL_TRY(inl_strings_intern(strings, (struct span){other->pool.data + string, prefix->size},
                                   &prefix->placed, error));
        string += padded_size(prefix->size) + sizeof *prefix;
    }
    return INLAY_OK;
}

uint32_t inl_strings_place(struct strings *strings, uint32_t string, struct buffer *section)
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

void inl_strings_free(struct strings *strings)
{
    inl_buffer_free(&strings->pool);
    inl_map_free(&strings->by_hash);
}
