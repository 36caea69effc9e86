#include "support/offered_rules.h"

#include <string.h>

#include "base/memory.h"
#include "model/builder.h"
#include "model/rules/call_rules.h"
#include "model/rules/line_rules.h"
#include "model/rules/rule_matches.h"
#include "model/rules/rules.h"
#include "model/tree.h"

struct offer {
    inlay_node call;
    bool is_exact, selects_own, selects_other;
};

/* A compiler with no tokens gives a function another id in each file, and as a root. */
static bool is_same_method(struct method_index *script, inlay_node one, inlay_node other)
{
    inlay_entry a = method_entry(script, one), b = method_entry(script, other);
    return a.method.token || !a.name || !b.name ? method_key(a.method) == method_key(b.method)
                                                : strcmp(a.name, b.name) == 0;
}

/* The call itself, or the one with the same path in another compilation of its root. */
static bool is_same_call(struct method_index *script, inlay_node one, inlay_node other)
{
    const inlay_table *table = script->table;
    if (tree_root(table, one) == tree_root(table, other))
        return one == other;
    for (; one && other; one = inlay_node_parent(table, one), other = inlay_node_parent(table, other)) {
        inlay_entry a = inlay_node_entry(table, one), b = inlay_node_entry(table, other);
        if (!is_same_method(script, one, other) || a.offset != b.offset ||
            (a.flags ^ b.flags) & INLAY_GUARDED)
            return false;
    }
    return one == other;
}

static void match_all(struct method_index *script, const struct rule_list *rules, struct offer *offers)
{
    inlay_error error;
    inlay_table *index = memory_required(table_with_rules(NULL, rules->items, rules->count, &error));
    struct rule_matches matches = {0};
    for (size_t i = 0; i < rules->count; i++) {
        struct listed_call call = describe_for_rules(script, offers[i].call);
        rules_find_all(&matches, index, &call);
        for (size_t j = 0; j < matches.count; j++) {
            struct offer *offer = &offers[matches.numbers[j]];
            offer->selects_own |= offer->call == call.node;
            offer->selects_other |= !is_same_call(script, offer->call, call.node);
        }
    }
    free(matches.numbers);
    inlay_table_free(index);
}

static bool is_token(const char *pattern)
{
    return pattern &&
           inlay_token_matches((inlay_method){.token = (uint32_t)strtoul(pattern, NULL, 16)}, pattern);
}

static void count_offer(struct offered_rules *all, const struct offer *offer, const inlay_rule *rule,
                        FILE *list)
{
    LOCAL_STRINGS(strings);
    bool is_wrong = offer->is_exact && (!offer->selects_own || offer->selects_other);
    ++*(is_wrong ? &all->wrong : offer->is_exact ? &all->exact : &all->declared);
    all->with_via += rule->via != NULL;
    all->with_offset += rule->has_offset;
    all->with_token += is_token(rule->callee) || is_token(rule->root);
    if (list)
        fprintf(list, "%s %s\n",
                is_wrong          ? "WRONG"
                : offer->is_exact ? "exact"
                                  : "inexact",
                rule_label(strings, rule));
}

struct offered_rules offered_rules_check(const inlay_table *recording, FILE *list)
{
    uint32_t count = inlay_table_sizes(recording).nodes;
    struct method_index script = {.table = recording};
    struct rule_maker maker = {.patterns.script = &script};
    struct rule_list rules = {0};
    struct offer *offers = memory_zeroed(count, sizeof *offers);
    for (inlay_node node = 1; node < count; node++) {
        LOCAL_STRINGS(strings);
        if (inlay_node_parent(recording, node) == INLAY_SCRIPT)
            continue;
        struct call_rule own = call_rule(strings, &maker, node);
        own.rule.callee = own.rule.callee ? own.rule.callee : "=no pattern";
        own.rule.verdict =
            inlay_node_entry(recording, node).flags & INLAY_FAILED ? INLAY_INLINE : INLAY_NOINLINE;
        offers[rules.count] = (struct offer){.call = node, .is_exact = own.is_exact};
        rule_list_add(&rules, &own.rule);
    }
    match_all(&script, &rules, offers);
    struct offered_rules all = {.calls = rules.count};
    for (size_t i = 0; i < rules.count; i++)
        count_offer(&all, &offers[i], &rules.items[i], list);
    free(offers);
    rule_list_free(&rules);
    rule_maker_free(&maker);
    method_index_free(&script);
    return all;
}
