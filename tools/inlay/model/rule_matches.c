#include "model/rule_matches.h"

#include "base/memory.h"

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
           (!rule.root || inlay_pattern_matches(&call->root, rule.root));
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
