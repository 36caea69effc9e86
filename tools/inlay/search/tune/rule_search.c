#include "search/tune/rule_search.h"

#include <math.h>

#include "base/memory.h"
#include "search/tune/searcher.h"
#include "search/tune/stalls.h"
#include "search/tune/time_plan.h"

enum { BATCH_PAIRS = 4 };

/* The shares of the limit at which rules are added, and at which the confirmation begins. */
static const double halfway = 0.3, end_of_noisy_search = 0.68, end_of_quiet_search = 0.82;

/* With less noise than this, a confirmation needs few pairs. */
static const double quiet = 0.025;

/* A rule that loses this much is not tried again. */
static const double harmful = -0.025;

/* A rule's chance of being worthwhile: to be chosen, and to be left on in both sides. */
static const double likely = 0.9, certain = 0.98;

/* A gain this large is a leap. */
static const double leap = 0.3;

/* A rule is worthwhile if it gives both this much and this share of the whole gain. */
static const double least_gain = 0.002, least_share = 0.04;

static rule_set open_rules(const struct searcher *searcher)
{
    rule_set all = searcher->count < MAX_TUNED_RULES ? rule_bit(searcher->count) - 1 : ~(rule_set)0;
    return all & ~searcher->banned & ~searcher->base;
}

static struct effort share_of_limit(const struct searcher *searcher, double share)
{
    return (struct effort){searcher->request->limit.pairs * share, searcher->request->limit.seconds * share};
}

/* Whether the search may go on for so many pairs. */
static bool has_time(const struct searcher *searcher, double pairs)
{
    return !searcher->is_stopped &&
           time_plan_allows(searcher->spent, searcher->request->limit.seconds, pairs);
}

/* ---- Leaps ---- */

/* The smaller gain of two pairs, as one run may be disturbed. A first gain that is too small ends it. */
static double repeated_gain(struct searcher *searcher, rule_set without, rule_set with, double enough,
                            struct tried_pair *pair)
{
    *pair = searcher_time_sets(searcher, without, with);
    double first = pair_gain(pair);
    if (!(first > enough) || !has_time(searcher, 1))
        return first;
    *pair = searcher_time_sets(searcher, without, with);
    return pair_gain(pair) > first ? first : pair_gain(pair);
}

/* Drops ever smaller groups of rules, the least promising first, if that loses less than `tolerance`. */
static rule_set cut_down(struct searcher *searcher, rule_set rules, double tolerance, double *cost)
{
    for (int size = __builtin_popcountll(rules); size > 1;) {
        size = (size + 1) / 2;
        rule_set group = 0;
        for (size_t rule = MAX_TUNED_RULES; rule-- > 0;) {
            group |= rules & rule_bit(rule);
            if (!group || (__builtin_popcountll(group) < size && rule > 0))
                continue;
            struct tried_pair pair;
            bool is_last_hope = group == rules && size > 1;
            if (!is_last_hope && has_time(searcher, 1) &&
                repeated_gain(searcher, rules & ~group, rules, tolerance, &pair) <= tolerance) {
                searcher->result->best = rules &= ~group;
                *cost = pair.costs[0];
            }
            group = 0;
        }
    }
    return rules;
}

/* The rules that are cut go back to the search, so a cut that was wrong loses nothing. */
static void follow_leap(struct searcher *searcher, rule_set rules)
{
    struct tried_pair pair;
    double gain = repeated_gain(searcher, searcher->base, rules, leap, &pair);
    if (!(gain > leap)) {
        searcher->base_cost = pair.failed[0] ? searcher->base_cost : pair.costs[0];
        return;
    }
    rule_set best_before = searcher->result->best;
    double leap_cost = pair.costs[1], cost = leap_cost;
    searcher->result->best = rules;
    rule_set needed = cut_down(searcher, rules, fmax(leap / 2, gain / 8), &cost);
    /* If the cuts lost much, the rest is a sum of small gains, and is no leap when it turns up again. */
    searcher->ignores_leaps = cost - leap_cost > leap / 2;
    if (needed & ~searcher->base) {
        searcher->base_gain += gain - (cost - leap_cost);
        searcher_set_base(searcher, needed, cost);
    } else {
        searcher->ignores_leaps = true;
        searcher->result->best = best_before;
    }
}

/* Follows up a failure or a leap. */
static void try_sets(struct searcher *searcher, const rule_set sides[2])
{
    struct tried_pair pair = searcher_time_sets(searcher, sides[0], sides[1]);
    if (isnan(pair_gain(&pair))) {
        searcher_trace_failure(searcher, sides[!pair.failed[0]]);
        return;
    }
    bool faster = pair.costs[1] < pair.costs[0];
    if (!searcher->ignores_leaps && has_time(searcher, 1) && sides[faster] != searcher->base &&
        pair.costs[faster] < searcher->base_cost - leap)
        follow_leap(searcher, sides[faster]);
}

static rule_set first_rule(rule_set rules)
{
    return rules & -rules;
}

/* A partial cure can block a whole one: a veto hides every call below it. So each rule is also tried alone.
 */
static void challenge_base(struct searcher *searcher, struct effort limit)
{
    while (searcher->base && !searcher->ignores_leaps && has_time(searcher, 1) &&
           effort_allows_pair(searcher->spent, limit)) {
        rule_set left = open_rules(searcher) & ~searcher->tried_alone;
        rule_set sides[2] = {first_rule(left), first_rule(left & ~first_rule(left))};
        if (!left)
            return;
        searcher->tried_alone |= sides[0] | sides[1];
        try_sets(searcher, sides);
    }
}

/* ---- Small gains ---- */

static void estimate(struct searcher *searcher)
{
    struct search_result *result = searcher->result;
    double whole = searcher->base_gain;
    for (size_t rule = 0; rule < searcher->count; rule++)
        if (result->best & ~searcher->base & rule_bit(rule))
            whole += searcher->effects.gain[rule];
    /* A banned rule stays in the model, because earlier pairs have it. */
    searcher->effects =
        effects_estimate(searcher->observations, searcher->observed, open_rules(searcher) | searcher->banned,
                         fmax(least_gain, least_share * whole), &searcher->random);
    result->best = searcher->base;
    for (size_t rule = 0; rule < searcher->count; rule++) {
        result->gains[rule] =
            searcher->base & rule_bit(rule) ? searcher->base_gain : searcher->effects.gain[rule];
        if (open_rules(searcher) & rule_bit(rule) && searcher->effects.chance[rule] >= likely)
            result->best |= rule_bit(rule);
    }
}

static rule_set rules_in_doubt(const struct searcher *searcher)
{
    if (searcher->observed < FEWEST_PAIRS_TO_SETTLE)
        return open_rules(searcher);
    rule_set settled = searcher->effects.hopeless;
    for (size_t rule = 0; rule < searcher->count; rule++)
        if (searcher->effects.chance[rule] >= certain ||
            (searcher->effects.gain[rule] < harmful && searcher->effects.chance[rule] < 1 - certain))
            settled |= rule_bit(rule);
    return open_rules(searcher) & ~settled;
}

/* A settled rule is still tested now and then, since the other rules around it change. */
static void try_split(struct searcher *searcher)
{
    const double retest = 0.15;
    rule_set doubtful = rules_in_doubt(searcher), sides[2] = {searcher->base, searcher->base};
    for (size_t rule = 0; rule < searcher->count; rule++) {
        rule_set bit = open_rules(searcher) & rule_bit(rule);
        if (doubtful & bit ||
            (searcher->effects.gain[rule] > harmful && random_chance(&searcher->random, retest))) {
            sides[random_chance(&searcher->random, 0.5)] |= bit;
        } else if (searcher->effects.chance[rule] >= certain) {
            sides[0] |= bit;
            sides[1] |= bit;
        }
    }
    try_sets(searcher, sides);
}

static void search_until(struct searcher *searcher, double share)
{
    struct effort limit = share_of_limit(searcher, share);
    /* However few pairs are allowed, each rule is tried once. */
    for (size_t tried = 0, estimated = 0;
         has_time(searcher, 1) && rules_in_doubt(searcher) &&
         (searcher->split_count < searcher->count || effort_allows_pair(searcher->spent, limit));) {
        searcher->split_count = searcher->count;
        try_split(searcher);
        challenge_base(searcher, limit);
        if (++tried - estimated >= BATCH_PAIRS + searcher->observed / 16) {
            estimate(searcher);
            estimated = tried;
        }
    }
    if (!searcher->is_stopped)
        estimate(searcher);
}

/* These show the noise, and what the program usually prints. */
static void time_baseline(struct searcher *searcher)
{
    const double cheap = 0.03;
    searcher_set_base(searcher, 0, INFINITY);
    for (int i = 0; i < 2 * BASELINE_PAIRS; i++) {
        if (i < BASELINE_PAIRS ? !has_time(searcher, FEWEST_PAIRS_TO_SETTLE)
                               : !effort_allows_pair(searcher->spent, share_of_limit(searcher, cheap)))
            return;
        struct tried_pair pair = searcher_time_sets(searcher, 0, 0);
        if (searcher->is_stopped)
            return;
        searcher->base_cost = fmin(searcher->base_cost, (pair.costs[0] + pair.costs[1]) / 2);
    }
}

/* A forced call brings calls of its own, which no earlier rule could name. */
static void add_rules(struct searcher *searcher)
{
    const struct rule_search *request = searcher->request;
    double seconds = 0;
    if (!has_time(searcher, BATCH_PAIRS) || !searcher->result->best)
        return;
    searcher->is_stopped =
        !request->add_rules(request->user, searcher->result->best, &searcher->count, &seconds);
    searcher->spent.seconds += seconds;
}

/* ---- Confirming ---- */

/* The time of the confirmation would otherwise go unused, and its runs can still show a small gain. */
static void take_long_shot(struct searcher *searcher)
{
    struct search_result *result = searcher->result;
    rule_set suspected = searcher->in_unexplained_result |
                         (searcher->unexplained_failures > 1 ? searcher->in_each_unexplained : 0);
    rule_set open = rules_in_doubt(searcher) & ~suspected;
    double best_chance = -1;
    for (size_t rule = 0; rule < searcher->count; rule++) {
        if (open & rule_bit(rule) && searcher->effects.chance[rule] > best_chance) {
            best_chance = searcher->effects.chance[rule];
            result->best = rule_bit(rule);
        }
    }
    result->is_long_shot = result->best != 0;
}

static bool time_best(void *user, bool swapped, struct timed_pair *timed)
{
    struct searcher *searcher = user;
    struct tried_pair pair = searcher_time_in_order(searcher, 0, searcher->result->best, swapped);
    *timed = (struct timed_pair){pair_gain(&pair), pair.seconds, pair.costs[0]};
    searcher_observe(searcher, (struct observation){0, searcher->result->best, timed->gain});
    searcher_show_progress(searcher, &searcher->result->confirmation);
    return !isnan(timed->gain);
}

/* The search's runs say how often slow runs come, but take no part in the interval. */
static void widen_mean(struct searcher *searcher)
{
    struct search_result *result = searcher->result;
    struct speedup *confirmation = &result->confirmation;
    if (!(confirmation->low > 1) || searcher->observed < confirmation->pairs + PAIRS_TO_MEET_A_RARITY)
        return;
    struct burden burden =
        stalls_burden(searcher->observations, searcher->observed, &searcher->effects, result->best);
    confirmation->wider_mean_ratio = confirmation->ratio / burden.factor;
    confirmation->is_undone_by_slow_runs = burden.is_beyond_chance && confirmation->wider_mean_ratio <= 1;
}

/* After a failure, the rest of the rules get a new confirmation, but only if the culprit was found. */
static void confirm(struct searcher *searcher)
{
    struct search_result *result = searcher->result;
    while (result->best && !searcher->is_stopped) {
        struct effort limit = searcher->request->limit;
        limit.pairs = fmax(limit.pairs - searcher->spent.pairs, CONFIRMING_PAIRS);
        limit.seconds -= searcher->spent.seconds;
        struct speedup_request measurement = {time_best, NULL, searcher, limit, ~searcher->request->seed, 0};
        if (speedup_measure(&measurement, &result->confirmation)) {
            widen_mean(searcher);
            return;
        }
        result->confirmation = speedup_of(NULL, 0);
        if (!searcher_trace_failure(searcher, result->best) && !searcher->is_stopped)
            result->best = 0;
    }
}

bool rule_search_run(const struct rule_search *request, struct search_result *result)
{
    *result = (struct search_result){.confirmation = speedup_of(NULL, 0)};
    struct searcher searcher = {.request = request,
                                .result = result,
                                .random = random_seeded(request->seed),
                                .count = request->count,
                                .in_each_unexplained = ~(rule_set)0};
    time_baseline(&searcher);
    search_until(&searcher, halfway);
    add_rules(&searcher);
    search_until(&searcher, end_of_noisy_search);
    if (searcher.effects.noise < quiet || !result->best)
        search_until(&searcher, end_of_quiet_search);
    result->pairs = (size_t)searcher.spent.pairs;
    result->is_settled = !rules_in_doubt(&searcher);
    searcher_drop_distrusted(&searcher);
    if (!result->best && !searcher.is_stopped)
        take_long_shot(&searcher);
    confirm(&searcher);
    free(searcher.observations);
    return !searcher.is_stopped;
}
