#include "model/rules/rule_matches.h"

#include "base/memory.h"
#include "model/rules/rules.h"
#include "model/tree.h"

bool node_is_on_path(struct method_index *script, inlay_node call, const inlay_rule *rule)
{
    if (!rule_has_path(rule))
        return true;
    size_t count = 0;
    for (inlay_node node = call; node != INLAY_SCRIPT; node = inlay_node_parent(script->table, node))
        count++;
    inlay_site *sites = memory_zeroed(count, sizeof *sites);
    for (size_t i = 0; i < count; i++, call = inlay_node_parent(script->table, call)) {
        inlay_entry entry = inlay_node_entry(script->table, call);
        sites[i] = (inlay_site){.parent = i + 1 < count ? &sites[i + 1] : NULL,
                                .method = node_subject(script, call),
                                .offset = entry.offset,
                                .flags = entry.flags};
    }
    bool matches = inlay_rule_path_matches(rule, sites);
    free(sites);
    return matches;
}

bool rule_selects(struct method_index *script, inlay_node node, const inlay_rule *rule)
{
    if (inlay_node_parent(script->table, node) == INLAY_SCRIPT)
        return false;
    inlay_entry call = inlay_node_entry(script->table, node);
    return (!rule->has_offset || (!(call.flags & INLAY_ANY_OFFSET) && call.offset == rule->offset)) &&
           node_matches(script, node, rule->callee) &&
           (!rule->root || node_matches(script, tree_root(script->table, node), rule->root)) &&
           node_is_on_path(script, node, rule);
}

struct listed_call describe_for_rules(struct method_index *script, inlay_node call)
{
    inlay_entry entry = inlay_node_entry(script->table, call);
    return (struct listed_call){script,
                                call,
                                node_subject(script, tree_root(script->table, call)),
                                node_subject(script, call),
                                entry.offset,
                                entry.flags & INLAY_ANY_OFFSET};
}

struct search {
    const inlay_table *rules;
    const struct listed_call *call;
    struct rule_matches *all;
    uint32_t last; /* counted from 1 */
};

static bool is_match(const struct search *search, uint32_t number)
{
    const struct listed_call *call = search->call;
    inlay_rule rule = inlay_table_rule(search->rules, number);
    return (!rule.has_offset || call->at_any_offset || call->offset == rule.offset) &&
           inlay_pattern_matches(&call->callee, rule.callee) &&
           (!rule.root || inlay_pattern_matches(&call->root, rule.root)) &&
           node_is_on_path(call->script, call->node, &rule);
}

static void visit_candidates(struct search *search, void (*visit)(void *search, uint32_t number))
{
    const struct listed_call *call = search->call;
    inlay_table_visit_rules(search->rules, &call->root, &call->callee,
                            call->at_any_offset ? NULL : &call->offset, visit, search);
}

static void keep_match(void *state, uint32_t number)
{
    struct rule_matches *all = ((struct search *)state)->all;
    if (!is_match(state, number))
        return;
    all->numbers = memory_grow(all->numbers, all->count, &all->capacity, sizeof number);
    all->numbers[all->count++] = number;
}

static int ascending(const void *left, const void *right)
{
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

void rules_find_all(struct rule_matches *matches, const inlay_table *rules, const struct listed_call *call)
{
    matches->count = 0;
    visit_candidates(&(struct search){.rules = rules, .call = call, .all = matches}, keep_match);
    if (matches->count < 2)
        return;
    qsort(matches->numbers, matches->count, sizeof *matches->numbers, ascending);
    size_t distinct = 1;
    for (size_t i = 1; i < matches->count; i++)
        if (matches->numbers[i] != matches->numbers[distinct - 1])
            matches->numbers[distinct++] = matches->numbers[i];
    matches->count = distinct;
}

static void keep_last_match(void *state, uint32_t number)
{
    struct search *search = state;
    if (number >= search->last && is_match(search, number))
        search->last = number + 1;
}

uint32_t rules_verdict(const inlay_table *rules, const struct listed_call *call)
{
    struct search search = {.rules = rules, .call = call};
    visit_candidates(&search, keep_last_match);
    return search.last ? inlay_table_rule(rules, search.last - 1).verdict : INLAY_UNLISTED;
}
