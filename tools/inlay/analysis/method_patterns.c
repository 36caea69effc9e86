#include "analysis/method_patterns.h"

#include <string.h>

#include "base/memory.h"

/* The caller frees the result, in which `*class_start` is the place after the namespace. */
static char *pattern_for(const char *name, size_t *class_start)
{
    inlay_name_parts parts = inlay_name_split(name);
    char *pattern = memory_zeroed(parts.signature + 1, 1);
    size_t size = 0;
    size_t depth = 0;
    *class_start = 0;
    for (size_t i = parts.class_start; i < parts.signature; i++) {
        /* The name of a local function starts with a bracket, which holds no type arguments. */
        depth += name[i] == '[' && (depth || i != parts.method);
        if (depth) {
            depth -= name[i] == ']';
            continue;
        }
        pattern[size++] = name[i];
        if (name[i] == '.' && i < parts.class_end)
            *class_start = size;
    }
    return pattern;
}

/* The caller frees the result. NULL if no pattern for the name begins with `start`. */
static char *completed(const char *name, const char *start)
{
    size_t class_start = 0;
    char *pattern = pattern_for(name, &class_start);
    size_t size = strlen(start);
    if (strncmp(pattern + class_start, start, size) == 0)
        memmove(pattern, pattern + class_start, strlen(pattern + class_start) + 1);
    if (strncmp(pattern, start, size) == 0 && inlay_name_matches(name, pattern))
        return pattern;
    free(pattern);
    return NULL;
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
    for (inlay_node node = INLAY_SCRIPT + 1; node < nodes; node++) {
        if (roots_only && inlay_node_parent(table, node) != INLAY_SCRIPT)
            continue;
        const char *name = inlay_node_entry(table, node).name;
        char *pattern = name ? completed(name, start) : NULL;
        if (pattern)
            list.items[list.count++] = pattern;
    }
    sort_and_drop_repeats(&list);
    return list;
}

void pattern_list_free(struct pattern_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
}
