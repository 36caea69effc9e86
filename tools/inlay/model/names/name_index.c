#include "model/names/name_index.h"

#include <string.h>

#include "base/keyed.h"
#include "base/memory.h"
#include "model/names/names.h"
#include "model/names/pattern_items.h"

static uint64_t key_of_stem(const char *name)
{
    return key_of_bytes(name, name_stem_size(name));
}

static void build_once(struct name_index *index)
{
    if (index->by_stem)
        return;
    known_names_add_nodes(&index->all, index->table, NULL);
    index->by_stem = memory_zeroed(index->all.count, sizeof *index->by_stem);
    for (uint32_t i = 0; i < index->all.count; i++) {
        const char *name = index->all.items[i];
        index->by_stem[i] = (struct keyed){key_of_stem(name), i};
        if (strchr(name, ' '))
            known_names_add(&index->spaced, name);
    }
    keyed_sort(index->by_stem, index->all.count);
}

static bool has_matching_overload(struct name_index *index, const char *stem, const char *item)
{
    build_once(index);
    uint64_t key = key_of_stem(stem);
    size_t count = index->all.count;
    for (size_t at = keyed_find(index->by_stem, count, key); at < count && index->by_stem[at].key == key;
         at++) {
        const char *name = index->all.items[index->by_stem[at].index];
        if (name_has_signature(name) && inlay_name_matches(name, item))
            return true;
    }
    return false;
}

bool name_may_be_overload(struct name_index *index, const char *name, const char *pattern)
{
    if (!name || !strchr(pattern, '(') || name_has_signature(name))
        return false;
    struct pattern_items list = pattern_items_of(pattern);
    bool may_be = false;
    for (size_t i = 0; i < list.count && !may_be; i++) {
        const char *item = list.items[i];
        char *stem = memory_required(strndup(item, name_stem_size(item)));
        may_be = name_has_signature(item) && inlay_name_matches(name, stem) &&
                 !has_matching_overload(index, name, item);
        free(stem);
    }
    pattern_items_free(&list);
    return may_be;
}

static bool matches_an_item(const char *name, const struct pattern_items *list)
{
    for (size_t i = 0; i < list->count; i++)
        if (inlay_name_matches(name, list->items[i]))
            return true;
    return false;
}

bool pattern_is_spaced_name(struct name_index *index, const char *pattern)
{
    struct pattern_items list = pattern_items_of(pattern);
    bool is_name = false;
    if (list.count > 1)
        build_once(index);
    for (size_t i = 0; list.count > 1 && i < index->spaced.count && !is_name; i++) {
        const char *name = index->spaced.items[i];
        is_name = inlay_name_matches(name, pattern) && !matches_an_item(name, &list);
    }
    pattern_items_free(&list);
    return is_name;
}

void name_index_free(struct name_index *index)
{
    free(index->all.items);
    free(index->spaced.items);
    free(index->by_stem);
}
