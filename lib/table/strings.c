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

/* Should two strings share a hash, the later takes the next key. */
INL_INLINE inlay_status find_or_add(struct strings *strings, struct span text, uint64_t hash,
                                    uint32_t *string, inlay_error *error)
{
    for (uint64_t key = hash;; key++) {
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

inlay_status inl_strings_intern(struct strings *strings, struct span text, uint32_t *string,
                                inlay_error *error)
{
    *string = 0;
    if (text.size == 0)
        return INLAY_OK;
    if (text.size > INLAY_MAX_TEXT)
        return inl_fail(error, INLAY_ERROR_LIMIT, "a name or value exceeds the limit of 64 KiB");
    return find_or_add(strings, text, XXH3_64bits(text.data, text.size), string, error);
}

/* This covers a name of about 250 bytes. A loop over its cache lines would end in a misprediction. */
INL_INLINE void prefetch_text(const struct strings *strings, uint32_t string, size_t size)
{
    const char *text = strings->pool.data + string;
    __builtin_prefetch(strings_prefix(strings, string));
    for (size_t quarter = 1; quarter <= 4; quarter++)
        __builtin_prefetch(text + size * quarter / 4);
}

inlay_status inl_strings_intern_batch(struct strings *strings, const struct span *texts, size_t count,
                                      uint32_t *interned, inlay_error *error)
{
    const struct map *map = &strings->by_hash;
    uint64_t hashes[STRING_BATCH];
    for (size_t i = 0; i < count; i++) {
        hashes[i] = XXH3_64bits(texts[i].data, texts[i].size);
        if (map->capacity)
            __builtin_prefetch(&map->slots[inl_map_home(map, hashes[i])]);
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t known = inl_map_get(map, hashes[i]);
        if (known)
            prefetch_text(strings, known, texts[i].size);
    }
    for (size_t i = 0; i < count; i++)
        INL_TRY(find_or_add(strings, texts[i], hashes[i], &interned[i], error));
    return INLAY_OK;
}

inlay_status inl_strings_merge(struct strings *strings, struct strings *other, inlay_error *error)
{
    for (size_t string = sizeof(struct prefix); string < other->pool.size;) {
        struct span texts[STRING_BATCH];
        uint32_t interned[STRING_BATCH];
        size_t count = 0;
        for (; count < STRING_BATCH && string < other->pool.size; count++) {
            texts[count] =
                (struct span){other->pool.data + string, strings_prefix(other, (uint32_t)string)->size};
            string += padded_size(texts[count].size) + sizeof(struct prefix);
        }
        INL_TRY(inl_strings_intern_batch(strings, texts, count, interned, error));
        for (size_t i = 0; i < count; i++)
            strings_prefix(other, (uint32_t)(texts[i].data - other->pool.data))->placed = interned[i];
    }
    return INLAY_OK;
}

void inl_strings_free(struct strings *strings)
{
    inl_buffer_free(&strings->pool);
    inl_map_free(&strings->by_hash);
}
