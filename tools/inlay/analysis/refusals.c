#include "analysis/refusals.h"

#include <string.h>

#include "base/keyed.h"
#include "base/memory.h"
#include "model/compilations.h"
#include "model/facts.h"
#include "model/nested.h"
#include "model/tree.h"

/* Return addresses that are misread account for a few samples in any large program. */
static const double least_unreported_share = 0.05;

struct sites {
    struct refused_site *items;
    size_t count, capacity;
};

/* ---- The sites ---- */

/* What a site has in common with itself in another compilation of its root. */
static uint64_t key_of_site(const inlay_table *table, const struct refused_site *site)
{
    uint64_t key = site->missed_target != NULL;
    for (inlay_node call = site->call; call != INLAY_SCRIPT; call = inlay_node_parent(table, call)) {
        inlay_entry step = inlay_node_entry(table, call);
        uint64_t method = method_key(step.method);
        key = key_with(key_with(key, method ? method : call), step.offset);
    }
    return key;
}

static void add_site(struct sites *sites, struct refused_site site)
{
    sites->items = memory_grow(sites->items, sites->count, &sites->capacity, sizeof site);
    sites->items[sites->count++] = site;
}

/* The refusals of the final compilations, and those of the others that have samples to hand on. */
static struct sites list_sites(const inlay_table *table, const bool *is_final)
{
    struct sites sites = {0};
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root)) {
        for (inlay_node call = root; (call = tree_next(table, root, call, NULL));) {
            uint32_t flags = inlay_node_entry(table, call).flags, missed = 0;
            uint64_t samples = flags & INLAY_FAILED ? compilation_samples(table, call) : 0;
            if (flags & INLAY_FAILED && (is_final[root] || samples))
                add_site(&sites, (struct refused_site){.call = call, .root = root, .samples = samples});
            const char *target = flags & INLAY_GUARDED ? fact_text(table, call, FACT_MISSED_TARGET) : NULL;
            if (target && fact_number(table, call, FACT_MISSED_SAMPLES, &missed))
                add_site(&sites, (struct refused_site){
                                     .call = call, .root = root, .samples = missed, .missed_target = target});
        }
    }
    return sites;
}

/* The calls of a root that has no code are not made. Whoever chooses only such roots is shown them anyway. */
static void drop_roots_without_code(const inlay_table *table, const bool *chosen, bool *is_final)
{
    uint8_t *fates = nested_root_fates(table);
    bool chooses_code = !chosen;
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root))
        chooses_code = chooses_code || (chosen[root] && fates[root] == ROOT_HAS_CODE);
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root))
        is_final[root] &= fates[root] == ROOT_HAS_CODE || !chooses_code;
    free(fates);
}

/* Each site once, as its last final compilation has it. */
static struct sites merge_sites(const inlay_table *table, const bool *chosen)
{
    const struct dialect *dialect = dialect_of(table);
    bool *is_final = compilations_final(table);
    drop_roots_without_code(table, chosen, is_final);
    uint32_t *outer_loops = site_ranks_outer_loops(table);
    struct sites all = list_sites(table, is_final), merged = {0};
    struct keyed *order = memory_zeroed(all.count, sizeof *order);
    for (size_t i = 0; i < all.count; i++)
        order[i] = (struct keyed){key_of_site(table, &all.items[i]), (uint32_t)i};
    keyed_sort(order, all.count);
    for (size_t start = 0, run = 0; start < all.count; start += run) {
        run = keyed_run(order + start, all.count - start);
        struct refused_site site = {0};
        for (size_t i = start; i < start + run; i++) {
            const struct refused_site *it = &all.items[order[i].index];
            site.samples += it->samples;
            if (is_final[it->root] && (!chosen || chosen[it->call]))
                site = (struct refused_site){it->call, it->root, site.samples, it->missed_target,
                                             site_rank_of(table, dialect, it->call)};
        }
        site.rank.outer_loops = outer_loops[site.root];
        if (site.call)
            add_site(&merged, site);
    }
    free(order);
    free(all.items);
    free(outer_loops);
    free(is_final);
    return merged;
}

static int hottest_site_first(const void *a, const void *b)
{
    const struct refused_site *first = a, *second = b;
    int order = compare_numbers(second->samples, first->samples);
    order = order ? order : site_rank_compare(&first->rank, &second->rank);
    return order ? order : compare_numbers(first->call, second->call);
}

/* ---- The callees ---- */

/*
 * The compiler says that a callee does not return only where it gets as far as reading its body, and never
 * for one that is marked as not to be inlined. So another site may tell, or the module. Such a callee is
 * still listed if it takes time, and so is a virtual call, which may reach an override.
 */
static bool is_throw_helper(struct method_index *script, const struct reason_table *reasons,
                            const struct refusal *refusal)
{
    if (refusal->cause.kind == REASON_DOES_NOT_RETURN)
        return true;
    bool only_throws = false;
    for (size_t i = 0; i < refusal->site_count && !refusal->samples; i++) {
        inlay_node call = refusal->sites[i].call;
        enum reason_kind kind = cause_of(script, reasons, call).kind;
        if (kind == REASON_INDIRECT)
            return false;
        only_throws |= kind == REASON_DOES_NOT_RETURN || fact_holds(script->table, call, FACT_ONLY_THROWS);
    }
    return only_throws;
}

static struct refusal refusal_of(struct method_index *script, const struct reason_table *reasons,
                                 const struct refused_site *sites, size_t count)
{
    const inlay_table *table = script->table;
    struct refusal refusal = {
        .callee = method_entry(script, sites->call),
        .sites = sites,
        .site_count = count,
        .rank = sites->rank,
        .cause = cause_of(script, reasons, sites->call),
    };
    if (sites->missed_target) {
        refusal.callee = (inlay_entry){.name = sites->missed_target};
        refusal.cause = cause_of_missed_guess(table, reasons, sites->call);
    }
    uint64_t long_running = 0;
    for (size_t i = 0; i < count; i++) {
        refusal.samples += sites[i].samples;
        refusal.rank.runs += i ? sites[i].rank.runs : 0;
        if (sites[i].missed_target)
            continue;
        struct cause cause = cause_of(script, reasons, sites[i].call);
        refusal.cached_sites += cause.is_cached;
        refusal.tail_calls += cause.is_tail_call;
        long_running += fact_holds(table, sites[i].call, FACT_LONG_RUNNING) ? sites[i].samples : 0;
    }
    refusal.is_long_running = long_running > refusal.samples / 2;
    if (!sites->missed_target)
        refusal.definition = source_of_definition(table, sites->call);
    return refusal;
}

static int most_promising_first(const void *a, const void *b)
{
    const struct refusal *first = a, *second = b;
    int order =
        compare_numbers(first->is_long_running && second->samples, second->is_long_running && first->samples);
    order = order ? order : compare_numbers(second->samples, first->samples);
    order = order ? order : site_rank_compare(&first->rank, &second->rank);
    order = order ? order : compare_numbers(second->site_count, first->site_count);
    return order ? order : compare_numbers(first->sites->call, second->sites->call);
}

/* An event log has only names, and the methods of several modules share a token. */
static uint64_t key_of_callee(const inlay_table *table, const struct refused_site *site)
{
    inlay_entry callee = site->missed_target ? (inlay_entry){.name = site->missed_target}
                                             : inlay_node_entry(table, site->call);
    uint64_t key = method_key(callee.method);
    if (!callee.method.id && !callee.method.hash && callee.name)
        return key_with(key, key_of_bytes(callee.name, strlen(callee.name)));
    return key ? key : site->call;
}

static struct keyed *order_by_callee(const inlay_table *table, struct sites *sites)
{
    if (sites->count)
        qsort(sites->items, sites->count, sizeof *sites->items, hottest_site_first);
    struct keyed *order = memory_zeroed(sites->count, sizeof *order);
    for (size_t i = 0; i < sites->count; i++)
        order[i] = (struct keyed){key_of_callee(table, &sites->items[i]), (uint32_t)i};
    keyed_sort(order, sites->count);
    return order;
}

/* ---- The whole list ---- */

static struct unreported_calls hottest_unreported(const inlay_table *table, const struct heat *heat,
                                                  const bool *chosen)
{
    struct unreported_calls hottest = {.samples = 0};
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root)) {
        struct unreported_calls calls = {root, 0, fact_text(table, root, FACT_SAMPLED_TARGETS)};
        if ((!chosen || chosen[root]) && fact_number(table, root, FACT_UNREPORTED_SAMPLES, &calls.samples) &&
            calls.samples > hottest.samples && calls.targets)
            hottest = calls;
    }
    return heat_share(heat, hottest.samples) >= least_unreported_share ? hottest
                                                                       : (struct unreported_calls){0};
}

static void add_consumers(const inlay_table *table, struct refusal_list *refusals)
{
    const struct cause **by_root =
        memory_zeroed(inlay_table_sizes(table).nodes, sizeof(const struct cause *));
    for (size_t i = 0; i < refusals->count; i++) {
        inlay_node root = refusals->items[i].sites->root;
        cause_find_consumers(&refusals->items[i].cause, table, root, &by_root[root]);
    }
    free(by_root);
}

static enum refusal_ranking ranking_of(const inlay_table *table, const struct refusal_list *refusals)
{
    if (refusals->count && refusals->items->samples)
        return RANKED_BY_SAMPLES;
    if (refusals->count && refusals->items->rank.runs)
        return RANKED_BY_PROFILE;
    return site_ranks_are_known(table, dialect_of(table)) ? RANKED_BY_LOOPS : RANKED_BY_SITES;
}

struct refusal_list refusals_find(struct method_index *script, const struct reason_table *reasons,
                                  const bool *chosen)
{
    struct sites sites = merge_sites(script->table, chosen);
    struct keyed *order = order_by_callee(script->table, &sites);
    struct refusal_list refusals = {
        .items = memory_zeroed(sites.count, sizeof *refusals.items),
        .heat = heat_of_run(script->table),
        .all_sites = memory_zeroed(sites.count, sizeof *refusals.all_sites),
    };
    refusals.unreported = hottest_unreported(script->table, &refusals.heat, chosen);
    for (size_t i = 0; i < sites.count; i++)
        refusals.all_sites[i] = sites.items[order[i].index];

    for (size_t start = 0, run = 0; start < sites.count; start += run) {
        run = keyed_run(order + start, sites.count - start);
        struct refusal refusal = refusal_of(script, reasons, refusals.all_sites + start, run);
        if (!is_throw_helper(script, reasons, &refusal))
            refusals.items[refusals.count++] = refusal;
    }
    add_consumers(script->table, &refusals);
    qsort(refusals.items, refusals.count, sizeof *refusals.items, most_promising_first);
    refusals.ranking = ranking_of(script->table, &refusals);
    free(order);
    free(sites.items);
    return refusals;
}

void refusals_free(struct refusal_list *refusals)
{
    free(refusals->items);
    free(refusals->all_sites);
}
