#include "analysis/method_patterns.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "model/names/exact_patterns.h"
#include "model/names/names.h"

static bool starts_with(const char *text, const char *start)
{
    return text && strncmp(text, start, strlen(start)) == 0;
}

/*
 * The caller frees the result, which is NULL if no pattern for the method begins with `start`. A shell only
 * adds to what was typed, so a name that needs "=" to be alone is completed without it too.
 */
static char *completed(struct pattern_maker *patterns, inlay_node node, const char *start)
{
    LOCAL_STRINGS(strings);
    const char *name = inlay_node_entry(patterns->script->table, node).name;
    const char *bare = name_without_type_arguments(strings, name), *brief = name_without_namespace(bare);
    if (start[0] == '=')
        return starts_with(bare, start + 1) ? text_format("=%s", bare) : NULL;
    const char *plain = starts_with(brief, start) ? brief : starts_with(bare, start) ? bare : NULL;
    if (!plain)
        return NULL;
    const char *exact =
        exact_pattern(patterns, node, SCOPE_NAME, plain == brief ? SHORTEST : WITH_NAMESPACE).text;
    return starts_with(exact, start)         ? text_format("%s", exact)
           : inlay_name_matches(name, plain) ? text_format("%s", plain)
                                             : NULL;
}

static int compare_texts(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static void sort_and_drop_repeats(struct pattern_list *list)
{
    qsort(list->items, list->count, sizeof *list->items, compare_texts);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (kept && strcmp(list->items[kept - 1], list->items[i]) == 0)
            free(list->items[i]);
        else
            list->items[kept++] = list->items[i];
    }
    list->count = kept;
}

struct pattern_list patterns_starting_with(const inlay_table *table, const char *start, bool roots_only)
{
    uint32_t nodes = inlay_table_sizes(table).nodes;
    struct pattern_list list = {.items = memory_zeroed(nodes, sizeof *list.items)};
    struct method_index script = {.table = table};
    struct pattern_maker patterns = {.script = &script};
    for (inlay_node node = INLAY_SCRIPT + 1; node < nodes; node++) {
        if (roots_only && inlay_node_parent(table, node) != INLAY_SCRIPT)
            continue;
        const char *name = inlay_node_entry(table, node).name;
        char *pattern = name ? completed(&patterns, node, start) : NULL;
        if (pattern)
            list.items[list.count++] = pattern;
    }
    pattern_maker_free(&patterns);
    method_index_free(&script);
    sort_and_drop_repeats(&list);
    return list;
}

void pattern_list_free(struct pattern_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
}
