#include "run/audit/itemised_rules.h"

#include "base/memory.h"
#include "base/text.h"
#include "model/builder.h"
#include "model/names/names.h"
#include "model/names/pattern_items.h"

struct lists {
    struct pattern_items callees, roots;
    size_t root_count; /* 1 for a rule that holds in every root */
    size_t pairs;      /* the rules that follow it; 0 if it has no list */
};

static struct lists lists_of(const inlay_rule *rule)
{
    struct lists lists = {.callees = pattern_items_of(rule->callee), .roots = pattern_items_of(rule->root)};
    lists.root_count = rule->root ? lists.roots.count : 1;
    if (lists.callees.count * lists.root_count > 1)
        lists.pairs = lists.callees.count * lists.root_count;
    return lists;
}

static void lists_free(struct lists *lists)
{
    pattern_items_free(&lists->callees);
    pattern_items_free(&lists->roots);
}

bool rules_have_lists(const inlay_table *script)
{
    bool found = false;
    inlay_rule rule;
    for (uint32_t i = 0; !found && (rule = inlay_table_rule(script, i)).callee; i++) {
        struct lists lists = lists_of(&rule);
        found = lists.pairs > 0;
        lists_free(&lists);
    }
    return found;
}

inlay_table *rules_itemise(const inlay_table *script, inlay_error *error)
{
    struct builder builder;
    builder_begin(&builder);
    inlay_entry header = inlay_node_entry(script, INLAY_SCRIPT);
    builder_set_fallbacks(&builder, &header);
    builder_copy_attributes(&builder, INLAY_SCRIPT, script, INLAY_SCRIPT, NULL);
    inlay_rule rule;
    for (uint32_t i = 0; (rule = inlay_table_rule(script, i)).callee; i++) {
        builder_add_rule(&builder, &rule);
        struct lists lists = lists_of(&rule);
        for (size_t pair = 0; pair < lists.pairs; pair++) {
            rule.callee = lists.callees.items[pair / lists.root_count];
            rule.root = lists.roots.count ? lists.roots.items[pair % lists.root_count] : NULL;
            builder_add_rule(&builder, &rule);
        }
        lists_free(&lists);
    }
    builder_copy_methods(&builder, script);
    return builder_finish(&builder, error);
}

/* The last item that matches decides a call, so "A:F" in "A:F A:*" decides none although it is right. */
static bool is_hidden(const struct known_names *names, const struct pattern_items *list, const bool *is_used,
                      size_t item)
{
    LOCAL_STRINGS(strings);
    /* The names may lack their signatures. */
    const char *stem =
        strings_format(strings, "%.*s", (int)name_stem_size(list->items[item]), list->items[item]);
    for (size_t name = 0; name < names->count; name++) {
        if (!inlay_name_matches(names->items[name], stem))
            continue;
        for (size_t later = item + 1; later < list->count; later++)
            if (is_used[later] && inlay_name_matches(names->items[name], list->items[later]))
                return true;
    }
    return false;
}

static void note_unused_items(struct audit *audit, uint32_t rule, const struct pattern_items *list,
                              const bool *is_used)
{
    for (size_t i = 0; i < list->count; i++) {
        if (is_used[i] || is_hidden(&audit->names, list, is_used, i))
            continue;
        audit->unused_items = memory_grow(audit->unused_items, audit->unused_item_count,
                                          &audit->unused_item_capacity, sizeof *audit->unused_items);
        audit->unused_items[audit->unused_item_count++] =
            (struct unused_item){rule, text_format("%s", list->items[i])};
    }
}

/* `uses` begins with that of the whole rule, which decides a call only if its spaces are those of one name.
 */
static struct rule_use gather_rule(struct audit *audit, uint32_t rule, const struct lists *lists,
                                   const struct rule_use *uses)
{
    bool *callee_is_used = memory_zeroed(lists->callees.count, sizeof *callee_is_used);
    bool *root_is_used = memory_zeroed(lists->root_count, sizeof *root_is_used);
    struct rule_use total = uses[0];
    for (size_t pair = 0; pair < lists->pairs; pair++) {
        const struct rule_use *use = &uses[1 + pair];
        total.honoured += use->honoured;
        total.refused += use->refused;
        total.unchanged += use->unchanged;
        callee_is_used[pair / lists->root_count] |= rule_is_used(use);
        root_is_used[pair % lists->root_count] |= rule_is_used(use);
    }
    if (rule_is_used(&total) && !rule_is_used(&uses[0])) {
        note_unused_items(audit, rule, &lists->callees, callee_is_used);
        note_unused_items(audit, rule, &lists->roots, root_is_used);
    }
    free(callee_is_used);
    free(root_is_used);
    return total;
}

void rules_gather_items(struct audit *audit, const inlay_table *script)
{
    size_t itemised = 0;
    inlay_rule rule;
    for (uint32_t i = 0; (rule = inlay_table_rule(script, i)).callee; i++) {
        struct lists lists = lists_of(&rule);
        audit->rules[i] = gather_rule(audit, i, &lists, &audit->rules[itemised]);
        itemised += 1 + lists.pairs;
        lists_free(&lists);
    }
}
