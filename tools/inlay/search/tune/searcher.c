#include "search/tune/searcher.h"

#include <math.h>

#include "base/memory.h"
#include "search/bisect/culprits.h"

/* A failure that comes and goes misleads the search for its culprits, so they must fail this often in a row.
 */
enum { REPEATS_OF_A_FAILURE = 2 };

void searcher_show_progress(const struct searcher *searcher, const struct speedup *confirmation)
{
    const struct rule_search *request = searcher->request;
    double done =
        fmax(searcher->spent.pairs / request->limit.pairs, searcher->spent.seconds / request->limit.seconds);
    if (request->progress)
        request->progress(request->user, fmin(done, 1), searcher->result->best, confirmation);
}

/* ---- Pairs ---- */

struct tried_pair searcher_time_in_order(struct searcher *searcher, rule_set one, rule_set other,
                                         bool swapped)
{
    struct tried_pair pair = {.rules = {swapped ? other : one, swapped ? one : other}};
    searcher->is_stopped =
        searcher->is_stopped || !searcher->request->time_pair(searcher->request->user, &pair);
    if (searcher->is_stopped)
        return (struct tried_pair){.rules = {one, other}, .failed = {true, true}};
    searcher->is_wrong |= pair.is_wrong[0] || pair.is_wrong[1];
    searcher->spent = (struct effort){searcher->spent.pairs + 1, searcher->spent.seconds + pair.seconds};
    return (struct tried_pair){{one, other},
                               {pair.costs[swapped], pair.costs[!swapped]},
                               {pair.failed[swapped], pair.failed[!swapped]},
                               pair.seconds,
                               {pair.is_wrong[swapped], pair.is_wrong[!swapped]}};
}

double pair_gain(const struct tried_pair *pair)
{
    return pair->failed[0] || pair->failed[1] ? NAN : pair->costs[0] - pair->costs[1];
}

void searcher_observe(struct searcher *searcher, struct observation seen)
{
    if (isnan(seen.gain) || (seen.without & seen.with & searcher->base) != searcher->base)
        return;
    searcher->observations = memory_grow(searcher->observations, searcher->observed, &searcher->capacity,
                                         sizeof *searcher->observations);
    searcher->observations[searcher->observed++] = seen;
}

struct tried_pair searcher_time_sets(struct searcher *searcher, rule_set one, rule_set other)
{
    struct tried_pair pair =
        searcher_time_in_order(searcher, one, other, random_chance(&searcher->random, 0.5));
    searcher_observe(searcher, (struct observation){one, other, pair_gain(&pair)});
    searcher_show_progress(searcher, NULL);
    return pair;
}

void searcher_set_base(struct searcher *searcher, rule_set base, double cost)
{
    searcher->base = searcher->result->best = base;
    searcher->base_cost = cost;
    searcher->effects = (struct effects){0};
    size_t earlier = searcher->observed;
    searcher->observed = 0;
    for (size_t i = 0; i < earlier; i++)
        searcher_observe(searcher, searcher->observations[i]);
}

/* ---- Failures ---- */

/* The run with no rules beside it shows whether the program has begun to misbehave by itself. */
static bool fails(struct searcher *searcher, rule_set rules)
{
    return searcher_time_in_order(searcher, 0, rules, false).failed[1];
}

/* The n-th flag stands for the n-th of the suspects. */
static rule_set chosen_suspects(rule_set suspects, const bool *flags)
{
    rule_set chosen = 0;
    for (size_t rule = 0; rule < MAX_TUNED_RULES; rule++)
        if (suspects & rule_bit(rule) && *flags++)
            chosen |= rule_bit(rule);
    return chosen;
}

static enum result test_suspects(void *user, const bool *applied, uint32_t left)
{
    (void)left;
    struct searcher *searcher = user;
    bool failed = fails(searcher, chosen_suspects(searcher->suspects, applied));
    return searcher->is_stopped ? STOPPED : failed ? FAILS : PASSES;
}

static rule_set find_culprits(struct searcher *searcher, rule_set rules)
{
    struct suspect suspects[MAX_TUNED_RULES];
    uint32_t count = (uint32_t)__builtin_popcountll(rules);
    for (uint32_t i = 0; i < count; i++)
        suspects[i] = (struct suspect){NO_SUSPECT, i};
    searcher->suspects = rules;
    struct blame blame = culprits_find(&(struct culprit_search){suspects, count, test_suspects, searcher});
    bool is_culprit[MAX_TUNED_RULES] = {0};
    for (size_t i = 0; i < blame.culprits.count; i++)
        is_culprit[blame.culprits.items[i]] = true;
    blame_free(&blame);
    return chosen_suspects(rules, is_culprit);
}

bool searcher_trace_failure(struct searcher *searcher, rule_set rules)
{
    rule_set culprits = fails(searcher, rules) ? find_culprits(searcher, rules) : 0;
    bool repeats = culprits != 0;
    for (int i = 0; repeats && i < REPEATS_OF_A_FAILURE; i++)
        repeats = fails(searcher, culprits);
    if (searcher->is_stopped)
        return false;
    searcher->request->report_fault(searcher->request->user, repeats ? culprits : rules, repeats);
    searcher->in_unexplained_result |= !repeats && searcher->is_wrong ? rules : 0;
    searcher->is_wrong = false;
    if (!repeats) {
        searcher->unexplained_failures++;
        searcher->in_each_unexplained &= rules;
        return false;
    }
    rule_set choice = culprits & ~searcher->base ? culprits & ~searcher->base : culprits;
    rule_set last = rule_bit((size_t)(MAX_TUNED_RULES - 1 - __builtin_clzll(choice)));
    searcher->banned |= last;
    searcher->base &= ~last;
    searcher->result->best &= ~last;
    return true;
}

void searcher_drop_distrusted(struct searcher *searcher)
{
    struct search_result *result = searcher->result;
    result->distrusted = result->best & searcher->in_unexplained_result;
    if (searcher->unexplained_failures > 1)
        result->distrusted |= result->best & searcher->in_each_unexplained;
    result->best &= ~result->distrusted;
}
