#include "table/wide_groups.h"

#include <stdlib.h>

#include "table/rivals.h"

/* The items of one group in the index. */
struct items {
    struct key *keys;
    uint8_t *fingerprints;
    uint64_t *ids; /* or NULL */
    uint32_t count;
};

/* ---- Sorting ---- */

struct call {
    struct key key;
    uint64_t id;
    uint32_t position; /* in the script's order */
};

static int by_position(const void *left, const void *right)
{
    uint32_t one = ((const struct call *)left)->position, other = ((const struct call *)right)->position;
    return (one > other) - (one < other);
}

static int by_offset(const void *left, const void *right)
{
    uint32_t one = ((const struct call *)left)->key.place, other = ((const struct call *)right)->key.place;
    return one == other ? by_position(left, right) : (one > other) - (one < other);
}

static void put_in_order(struct items items, struct call *calls, int (*order)(const void *, const void *))
{
    qsort(calls, items.count, sizeof *calls, order);
    for (uint32_t i = 0; i < items.count; i++) {
        items.keys[i] = calls[i].key;
        items.fingerprints[i] = offset_fingerprint(calls[i].key.place);
        if (items.ids)
            items.ids[i] = calls[i].id;
    }
}

static bool is_sorted(struct items items)
{
    for (uint32_t i = 1; i < items.count; i++)
        if (items.keys[i].place < items.keys[i - 1].place)
            return false;
    return true;
}

static bool needs_directory(struct items sorted)
{
    const struct index index = {.keys = sorted.keys, .ids = sorted.ids};
    for (uint32_t first = 0, end = 0; first < sorted.count; first = end) {
        while (end < sorted.count && sorted.keys[end].place == sorted.keys[first].place)
            end++;
        if (end - first > MOST_AT_ONE_OFFSET ||
            (end - first > 1 && inl_has_rivals(&index, first, end - first)))
            return true;
    }
    return false;
}

/* A directory finds each item at its node's number, so a group that needs one gets its own order back. */
static inlay_status sort_if_fit(struct items items, bool *is_fit, inlay_error *error)
{
    if (is_sorted(items)) {
        *is_fit = !needs_directory(items);
        return INLAY_OK;
    }
    struct call *calls = malloc(items.count * sizeof *calls);
    if (!calls)
        return inl_fail_memory(error);
    for (uint32_t i = 0; i < items.count; i++)
        calls[i] = (struct call){items.keys[i], items.ids ? items.ids[i] : 0, i};
    put_in_order(items, calls, by_offset);
    *is_fit = !needs_directory(items);
    if (!*is_fit)
        put_in_order(items, calls, by_position);
    free(calls);
    return INLAY_OK;
}

/* ---- Pages ---- */

/* The largest pages in which no two offsets share a fingerprint, and none has more calls than it must. */
static uint32_t shift_for_narrow_pages(struct items sorted)
{
    enum { FINGERPRINT_BITS = 8 };
    uint32_t shift = FINGERPRINT_BITS;
    for (uint32_t i = MAX_NARROW; i < sorted.count; i++) {
        uint32_t differing_bits = sorted.keys[i].place ^ sorted.keys[i - MAX_NARROW].place;
        while (differing_bits && differing_bits >> shift == 0)
            shift--;
    }
    return shift;
}

/* However its offsets are spread, a group gets at most one page for every two calls. */
static void cut_into_pages(struct wide_group *group, struct items sorted)
{
    uint32_t known = sorted.count;
    while (known > 1 && sorted.keys[known - 1].place == INLAY_UNKNOWN_OFFSET)
        known--;
    uint32_t highest = sorted.keys[known - 1].place;
    group->shift = shift_for_narrow_pages(sorted);
    while (highest >> group->shift >= sorted.count / 2)
        group->shift++;
    group->last_page = highest >> group->shift;
}

/* A page with no call links to the next call, which no offset in the page can match. */
static void add_pages(struct buffer *pages, const struct wide_group *group, struct items sorted)
{
    for (uint32_t page = 0, end = 0; page <= group->last_page; page++) {
        uint32_t first = end;
        while (end < sorted.count && page_of(group, sorted.keys[end].place) == page)
            end++;
        uint32_t count = end > first ? end - first : 1;
        uint32_t link = link_to(count <= MAX_NARROW ? count : GROUP_EMPTY, group->calls.first + first);
        inl_buffer_append(pages, &link, sizeof link);
    }
}

inlay_status inl_wide_group_build(struct buffer sections[SECTION_COUNT], struct range calls, uint32_t *link,
                                  inlay_error *error)
{
    struct items items = {
        .keys = BUFFER_ITEMS(sections[SECTION_KEYS], struct key) + calls.first,
        .fingerprints = BUFFER_ITEMS(sections[SECTION_FINGERPRINTS], uint8_t) + calls.first,
        .ids =
            sections[SECTION_IDS].size ? BUFFER_ITEMS(sections[SECTION_IDS], uint64_t) + calls.first : NULL,
        .count = calls.size,
    };
    bool is_fit = false;
    INL_TRY(sort_if_fit(items, &is_fit, error));
    if (!is_fit)
        return INLAY_OK;
    struct buffer *groups = &sections[SECTION_WIDE_GROUPS], *pages = &sections[SECTION_PAGES];
    struct wide_group group = {.calls = calls, .first_page = BUFFER_LENGTH(*pages, uint32_t)};
    cut_into_pages(&group, items);
    add_pages(pages, &group, items);
    *link = link_to(GROUP_WIDE, BUFFER_LENGTH(*groups, struct wide_group));
    return inl_buffer_append(groups, &group, sizeof group) && !pages->failed ? INLAY_OK
                                                                             : inl_fail_memory(error);
}
