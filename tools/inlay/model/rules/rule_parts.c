#include "model/rules/rule_parts.h"

#include <string.h>

#include "base/memory.h"
#include "model/names/pattern_items.h"

static struct rule_part *append(struct rule_parts *parts, const inlay_rule *rule)
{
    parts->items = memory_grow(parts->items, parts->count, &parts->capacity, sizeof *parts->items);
    parts->items[parts->count] = (struct rule_part){.rule = *rule};
    return &parts->items[parts->count++];
}

static void add_items(struct rule_parts *parts, const inlay_rule *rule, bool of_root,
                      struct name_index *names)
{
    const char *pattern = of_root ? rule->root : rule->callee;
    if (pattern_is_spaced_name(names, pattern))
        return;
    struct pattern_items list = pattern_items_of(pattern);
    for (size_t i = 0; list.count > 1 && i < list.count; i++) {
        struct rule_part *part = append(parts, rule);
        part->item = memory_required(strdup(list.items[i]));
        *(of_root ? &part->rule.root : &part->rule.callee) = part->item;
    }
    pattern_items_free(&list);
}

void rule_parts_add(struct rule_parts *parts, const inlay_rule *rule, struct name_index *names)
{
    append(parts, rule);
    add_items(parts, rule, false, names);
    add_items(parts, rule, true, names);
}

void rule_parts_free(struct rule_parts *parts)
{
    for (size_t i = 0; i < parts->count; i++)
        free(parts->items[i].item);
    free(parts->items);
}
