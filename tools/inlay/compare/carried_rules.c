#include "compare/carried_rules.h"

#include "base/memory.h"
#include "compare/carried_steps.h"
#include "model/rules/rule_matches.h"
#include "model/rules/rules.h"

/* A call that the rule decided in the old script. */
struct hit {
    uint64_t old_site, new_site; /* the second is 0 if the new script has no call that is clearly this one */
    uint32_t offset;             /* in the new script */
    inlay_node root;             /* the same */
};

struct carrier {
    struct alignment *scripts;
    struct pattern_carrier patterns;
    struct carried_rules result;
    /* Of the rule that is being carried: */
    uint32_t source;
    struct hit *hits;
    size_t hit_count, hit_capacity;
};

static void add_rule(struct carrier *carrier, inlay_rule rule, enum rule_fate fate)
{
    struct carried_rules *all = &carrier->result;
    all->items = memory_grow(all->items, all->count, &all->capacity, sizeof *all->items);
    all->items[all->count++] = (struct carried_rule){carrier->source, fate, rule_copy(&rule)};
    all->is_complete &= fate <= RULE_UNUSED;
}

static void drop_rules_from(struct carried_rules *all, size_t first)
{
    for (; all->count > first; all->count--)
        rule_free(&all->items[all->count - 1].rule);
}

/* ---- The calls that a rule decides ---- */

/* An entry for any offset is no evidence of where a call is. */
static bool decides(struct method_index *script, inlay_node node, const inlay_rule *rule)
{
    return !(inlay_node_entry(script->table, node).flags & INLAY_ANY_OFFSET) &&
           rule_selects(script, node, rule);
}

/* A place in a method's code, which is the same in each of its instantiations and wherever it is inlined. */
static uint64_t site_of(const struct carrier *carrier, enum side side, inlay_node call)
{
    const inlay_table *table = alignment_table(carrier->scripts, side);
    inlay_entry caller = inlay_node_entry(table, inlay_node_parent(table, call));
    struct name_keys name = carrier->scripts->scripts.name_keys(caller.name);
    uint64_t method = caller.method.token ? key_with(caller.method.token, name.method) : name.exact;
    return key_with(method, inlay_node_entry(table, call).offset);
}

static void find_hits(struct carrier *carrier, const inlay_rule *rule)
{
    struct alignment *scripts = carrier->scripts;
    carrier->hit_count = 0;
    for (uint32_t row = 1; row < scripts->count; row++) {
        const struct pair *pair = &scripts->rows[row].pair;
        if (!pair->node[OLD] || !decides(&scripts->scripts.side[OLD], pair->node[OLD], rule))
            continue;
        struct hit hit = {.old_site = site_of(carrier, OLD, pair->node[OLD])};
        inlay_entry call = alignment_entry(scripts, row, NEW);
        if (pair->node[NEW] && pair->kind == PAIR_SURE && !(call.flags & INLAY_ANY_OFFSET)) {
            uint32_t root = row;
            while (scripts->rows[root].depth)
                root = scripts->rows[root].parent;
            hit.new_site = site_of(carrier, NEW, pair->node[NEW]);
            hit.offset = call.offset;
            hit.root = scripts->rows[root].pair.node[NEW];
        }
        carrier->hits =
            memory_grow(carrier->hits, carrier->hit_count, &carrier->hit_capacity, sizeof *carrier->hits);
        carrier->hits[carrier->hit_count++] = hit;
    }
}

/* The sites of the hits that the new script has, sorted. The caller frees the array. */
static struct keyed *found_sites(const struct carrier *carrier, enum side side, size_t *count)
{
    struct keyed *sites = memory_zeroed(carrier->hit_count, sizeof *sites);
    *count = 0;
    for (uint32_t i = 0; i < carrier->hit_count; i++) {
        const struct hit *hit = &carrier->hits[i];
        if (hit->new_site)
            sites[(*count)++] = (struct keyed){side == OLD ? hit->old_site : hit->new_site, i};
    }
    keyed_sort(sites, *count);
    return sites;
}

static bool has_site(const struct keyed *sites, size_t count, uint64_t site)
{
    size_t at = keyed_find(sites, count, site);
    return at < count && sites[at].key == site;
}

/* One compilation of a site is enough, since two runs seldom have all the same ones. */
static bool has_lost_a_site(const struct carrier *carrier)
{
    size_t count = 0;
    struct keyed *found = found_sites(carrier, OLD, &count);
    bool is_lost = false;
    for (size_t i = 0; i < carrier->hit_count; i++)
        is_lost |= !has_site(found, count, carrier->hits[i].old_site);
    free(found);
    return is_lost;
}

/*
 * Whether the rules from `first` on decide a site that the old rule did not. In a caller that the old script
 * does not list, a rule that has kept its offset is taken to do as it did before.
 */
static bool decides_another_site(const struct carrier *carrier, size_t first, uint32_t old_offset)
{
    struct alignment *scripts = carrier->scripts;
    size_t count = 0;
    struct keyed *wanted = found_sites(carrier, NEW, &count);
    bool is_other = false;
    for (size_t i = first; i < carrier->result.count; i++) {
        const inlay_rule *rule = &carrier->result.items[i].rule;
        for (uint32_t row = 1; row < scripts->count && !is_other; row++) {
            inlay_node call = scripts->rows[row].pair.node[NEW];
            bool is_as_before =
                rule->offset == old_offset && !scripts->rows[scripts->rows[row].parent].inlined[OLD];
            is_other = call && !is_as_before && decides(&scripts->scripts.side[NEW], call, rule) &&
                       !has_site(wanted, count, site_of(carrier, NEW, call));
        }
    }
    free(wanted);
    return is_other;
}

/* ---- Offsets ---- */

/* Adds a rule for each new offset, or with `by_root` for each root too. Returns false if a root has no name.
 */
static bool add_moved_rules(struct carrier *carrier, inlay_rule rule, bool by_root)
{
    struct keyed *places = memory_zeroed(carrier->hit_count, sizeof *places);
    const inlay_table *table = alignment_table(carrier->scripts, NEW);
    size_t count = 0;
    bool has_names = true;
    for (uint32_t i = 0; i < carrier->hit_count; i++) {
        const struct hit *hit = &carrier->hits[i];
        if (!hit->new_site)
            continue;
        const char *root = inlay_node_entry(table, hit->root).name;
        has_names &= root || !by_root;
        uint64_t root_key = by_root ? carrier->scripts->scripts.name_keys(root).exact : 0;
        places[count++] = (struct keyed){(uint64_t)hit->offset << 32 ^ root_key, i};
    }
    keyed_sort(places, count);
    for (size_t at = 0; at < count && has_names; at += keyed_run(places + at, count - at)) {
        const struct hit *hit = &carrier->hits[places[at].index];
        rule.offset = hit->offset;
        if (by_root)
            rule.root =
                exact_pattern(&carrier->patterns.new_names, hit->root, SCOPE_ROOT, WITH_NAMESPACE).text;
        add_rule(carrier, rule, RULE_CARRIED);
    }
    free(places);
    return has_names;
}

/* With no old call to go by, a rule is safe only if it could choose no other call than it does. */
static enum rule_fate fate_without_hits(const struct carrier *carrier, const inlay_rule *rule)
{
    struct method_index *new = &carrier->scripts->scripts.side[NEW];
    inlay_rule anywhere = *rule;
    anywhere.has_offset = false;
    uint32_t count = inlay_table_sizes(new->table).nodes, calls = 0;
    for (inlay_node node = 1; node < count; node++) {
        if (!decides(new, node, &anywhere))
            continue;
        if (inlay_node_entry(new->table, node).offset != rule->offset)
            return RULE_WITHOUT_EVIDENCE;
        calls++;
    }
    if (calls)
        return RULE_CARRIED;
    return inlay_node_child(alignment_table(carrier->scripts, OLD), INLAY_SCRIPT) ? RULE_UNUSED
                                                                                  : RULE_WITHOUT_EVIDENCE;
}

/* `new` has the carried patterns. */
static void carry_offset(struct carrier *carrier, const inlay_rule *old, const inlay_rule *new)
{
    find_hits(carrier, old);
    if (!carrier->hit_count || has_lost_a_site(carrier)) {
        add_rule(carrier, *new, carrier->hit_count ? RULE_LOST : fate_without_hits(carrier, new));
        return;
    }
    size_t first = carrier->result.count;
    for (int by_root = 0; by_root <= 1; by_root++) {
        if (add_moved_rules(carrier, *new, by_root) && !decides_another_site(carrier, first, old->offset))
            return;
        drop_rules_from(&carrier->result, first);
    }
    add_rule(carrier, *new, RULE_AMBIGUOUS);
}

/* ---- Rules ---- */

/* Whether the new rule decides a call that both scripts list, and that the old rule left alone. */
static bool gains_a_call(const struct carrier *carrier, const inlay_rule *old, const inlay_rule *new)
{
    struct alignment *scripts = carrier->scripts;
    for (uint32_t row = 1; row < scripts->count; row++) {
        const inlay_node *nodes = scripts->rows[row].pair.node;
        if (nodes[OLD] && nodes[NEW] && decides(&scripts->scripts.side[NEW], nodes[NEW], new) &&
            !decides(&scripts->scripts.side[OLD], nodes[OLD], old))
            return true;
    }
    return false;
}

static void carry_rule(struct carrier *carrier, const inlay_rule *old)
{
    char *callee = NULL, *root = NULL, *via = NULL;
    enum rule_fate of_callee = pattern_carry(&carrier->patterns, old->callee, &callee);
    enum rule_fate of_root = pattern_carry(&carrier->patterns, old->root, &root);
    enum rule_fate fate = of_callee > of_root ? of_callee : of_root;
    enum rule_fate of_steps = steps_carry(&carrier->patterns, old, &via);
    fate = of_steps > fate ? of_steps : fate;
    inlay_rule new = *old;
    new.via = via;
    new.callee = callee;
    new.root = root;
    if (old->has_offset && fate <= RULE_UNUSED)
        carry_offset(carrier, old, &new);
    else
        add_rule(carrier, new,
                 fate == RULE_CARRIED && rule_has_path(old) && gains_a_call(carrier, old, &new)
                     ? RULE_AMBIGUOUS
                     : fate);
    free(callee);
    free(root);
    free(via);
}

struct carried_rules carried_rules_make(struct alignment *scripts)
{
    struct carrier carrier = {
        .scripts = scripts,
        .patterns = {.scripts = scripts, .new_names.script = &scripts->scripts.side[NEW]},
        .result.is_complete = true};
    inlay_rule rule;
    for (; (rule = inlay_table_rule(alignment_table(scripts, OLD), carrier.source)).callee; carrier.source++)
        carry_rule(&carrier, &rule);
    free(carrier.patterns.renamed);
    pattern_maker_free(&carrier.patterns.new_names);
    free(carrier.hits);
    return carrier.result;
}

void carried_rules_free(struct carried_rules *rules)
{
    drop_rules_from(rules, 0);
    free(rules->items);
}
