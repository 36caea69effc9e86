#include "table/strings.h"

#include <stdlib.h>

#include "table/layout.h"

enum { FIRST_COUNT = 32, MERGED_AT_ONCE = 32 };

/* Slots are in order of hash, so that growing the set writes them in order too. */
static size_t home_of(const struct strings *strings, uint32_t hash)
{
    return (size_t)((uint64_t)hash * strings->capacity >> 32);
}

/* The first slot from `at` on that is empty or has this hash. */
INL_INLINE size_t probe(const struct strings *strings, size_t at, uint32_t hash)
{
    for (;; at++) {
        at = at == strings->capacity ? 0 : at;
        if (strings->slots[at].hash == hash || !strings->slots[at].string)
            return at;
    }
}

void inl_strings_prefetch_slots(const struct strings *strings, const struct wanted_text *wanted, size_t count)
{
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(&strings->slots[home_of(strings, wanted[i].text.hash)]);
}

void inl_strings_prefetch_likely(const struct strings *strings, struct wanted_text *wanted, size_t count)
{
    const char *pool = strings->pool.data;
    for (size_t i = 0; i < count; i++) {
        uint32_t hash = wanted[i].text.hash;
        wanted[i].likely = strings->slots[probe(strings, home_of(strings, hash), hash)].string;
    }
    if (!pool)
        return;
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(pool + wanted[i].likely);
}

/* This avoids calloc, whose fresh pages would fault once for a probe and again for the write. */
bool inl_strings_reserve(struct strings *strings, size_t count)
{
    if (2 * count <= strings->capacity)
        return true;
    struct buffer room = {0};
    size_t size = 2 * count * sizeof(struct string_slot);
    if (!inl_buffer_reserve(&room, size))
        return false;
    struct strings grown = {.slots = memset(room.data, 0, size), .capacity = 2 * count};
    for (size_t i = 0; i < strings->capacity; i++) {
        struct string_slot slot = strings->slots[i];
        if (!slot.string)
            continue;
        size_t at = home_of(&grown, slot.hash);
        while (grown.slots[at].string)
            at = at + 1 == grown.capacity ? 0 : at + 1;
        grown.slots[at] = slot;
    }
    free(strings->slots);
    strings->slots = grown.slots;
    strings->capacity = grown.capacity;
    return true;
}

static size_t padded_size(size_t size)
{
    return (size / _Alignof(struct prefix) + 1) * _Alignof(struct prefix);
}

static inlay_status add(struct strings *strings, struct hashed_text text, struct string_slot *slot,
                        inlay_error *error)
{
    size_t before = strings->is_bare ? 0 : sizeof(struct prefix);
    size_t size = before + (strings->is_bare ? text.size + 1 : padded_size(text.size));
    if ((uint64_t)strings->pool.size + size > MAX_TABLE_BYTES)
        return inl_fail(error, INLAY_ERROR_LIMIT, TABLE_LIMIT_MESSAGE);
    uint32_t string = (uint32_t)(strings->pool.size + before);
    if (!inl_buffer_extend(&strings->pool, size))
        return inl_fail_memory(error);

    if (!strings->is_bare)
        *strings_prefix(strings, string) = (struct prefix){.size = text.size};
    memcpy(strings->pool.data + string, text.data, text.size);
    strings->pool.data[string + text.size] = '\0';
    *slot = (struct string_slot){text.hash, string};
    strings->count++;
    return INLAY_OK;
}

/* Text that is found is known to be free of NULs, so only new text is checked for them. */
INL_INLINE inlay_status find_or_add(struct strings *strings, struct hashed_text text, bool may_hold_nul,
                                    uint32_t *string, inlay_error *error)
{
    if (2 * strings->count >= strings->capacity &&
        !inl_strings_reserve(strings, strings->count ? 2 * strings->count : FIRST_COUNT))
        return inl_fail_memory(error);
    size_t at = probe(strings, home_of(strings, text.hash), text.hash);
    while (strings->slots[at].string && !strings_equal(strings, strings->slots[at].string, text))
        at = probe(strings, at + 1, text.hash);
    if (!strings->slots[at].string) {
        if (may_hold_nul && memchr(text.data, '\0', text.size))
            return inl_fail(error, INLAY_ERROR_FORMAT, "a name or value holds a NUL byte");
        INL_TRY(add(strings, text, &strings->slots[at], error));
    }
    *string = strings->slots[at].string;
    return INLAY_OK;
}

inlay_status inl_strings_intern_hashed(struct strings *strings, struct hashed_text text, uint32_t *string,
                                       inlay_error *error)
{
    return find_or_add(strings, text, false, string, error);
}

inlay_status inl_strings_intern(struct strings *strings, struct span text, uint32_t *string,
                                inlay_error *error)
{
    *string = 0;
    if (text.size == 0)
        return INLAY_OK;
    if (text.size > INLAY_MAX_TEXT)
        return inl_fail(error, INLAY_ERROR_LIMIT, "a name or value exceeds the limit of 64 KiB");
    return find_or_add(strings, strings_hashed(text), true, string, error);
}

inlay_status inl_strings_merge(struct strings *strings, struct strings *other, inlay_error *error)
{
    if (!inl_strings_reserve(strings, FIRST_COUNT))
        return inl_fail_memory(error);
    for (size_t string = sizeof(struct prefix); string < other->pool.size;) {
        struct wanted_text wanted[MERGED_AT_ONCE];
        size_t count = 0;
        for (; count < MERGED_AT_ONCE && string < other->pool.size; count++) {
            size_t size = strings_prefix(other, (uint32_t)string)->size;
            wanted[count].text = strings_hashed((struct span){other->pool.data + string, size});
            string += padded_size(size) + sizeof(struct prefix);
        }
        inl_strings_prefetch_slots(strings, wanted, count);
        inl_strings_prefetch_likely(strings, wanted, count);
        for (size_t i = 0; i < count; i++)
            strings_prefetch_rest(strings, &wanted[i]);
        for (size_t i = 0; i < count; i++) {
            struct prefix *prefix = strings_prefix(other, (uint32_t)(wanted[i].text.data - other->pool.data));
            INL_TRY(strings_intern_wanted(strings, &wanted[i], &prefix->placed, error));
        }
    }
    return INLAY_OK;
}

void inl_strings_free(struct strings *strings)
{
    inl_buffer_free(&strings->pool);
    free(strings->slots);
    *strings = (struct strings){0};
}
