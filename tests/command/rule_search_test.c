/* The search for rules, on simulated programs and machines. */
#include "search/tune/rule_search.h"

#include <criterion/criterion.h>
#include <math.h>

#include "base/memory.h"
#include "noise.h"
#include "search/tune/time_plan.h"

enum { RULES = 20, PAIR_SECONDS = 3, SEEDS = 20 };

static const struct machine shared_core = {"shared core", .jitter = 0.012, .stall_rate = 0.02,
                                           .drift = 0.003};
static const struct machine busy = {"busy", .jitter = 0.04, .stall_rate = 0.04, .drift = 0.02,
                                    .head_start = 0.01};

struct program {
    double gains[MAX_TUNED_RULES];
    rule_set cures;      /* any one of these makes it 40 times as fast */
    rule_set blocker;    /* this one makes it 1.5 times as fast, and keeps the cures from working */
    rule_set crash;      /* it fails when all of these are on */
    rule_set race;       /* one run in ten fails when this is on */
    rule_set stutter;    /* one run in ten takes three times as long when this is on */
    size_t hidden_rules; /* that turn up halfway */
    size_t flaky_pair, last_pair;
    bool fails_by_its_result;

    struct machine machine;
    size_t pairs, faults;
    rule_set blamed;
    bool repeats;
};

static double true_gain(const struct program *program, rule_set rules)
{
    double gain = rules & program->blocker ? log(1.5) : rules & program->cures ? log(40) : 0;
    for (size_t rule = 0; rule < MAX_TUNED_RULES; rule++)
        gain += rules & rule_bit(rule) ? program->gains[rule] : 0;
    return gain;
}

static bool time_pair(void *user, struct tried_pair *pair)
{
    struct program *program = user;
    program->pairs++;
    for (size_t side = 0; side < 2; side++) {
        rule_set rules = pair->rules[side];
        pair->costs[side] = machine_noise(&program->machine, side == 0) - true_gain(program, rules);
        if (rules & program->stutter && random_chance(&program->machine.random, 0.1))
            pair->costs[side] += log(3);
        pair->failed[side] = (program->crash && (rules & program->crash) == program->crash) ||
                             (rules && program->pairs == program->flaky_pair) ||
                             (rules & program->race && random_chance(&program->machine.random, 0.1));
        pair->is_wrong[side] = pair->failed[side] && program->fails_by_its_result;
    }
    pair->seconds = PAIR_SECONDS;
    return program->pairs != program->last_pair;
}

static bool add_rules(void *user, rule_set best, size_t *count, double *seconds)
{
    cr_expect(best);
    *count += ((struct program *)user)->hidden_rules;
    *seconds = PAIR_SECONDS;
    return true;
}

static void report_fault(void *user, rule_set rules, bool repeats)
{
    struct program *program = user;
    program->faults++;
    program->blamed = rules;
    program->repeats = repeats;
}

static struct search_result search_within(struct program *program, struct machine machine, uint64_t seed,
                                          double seconds)
{
    program->machine = machine;
    program->machine.random = random_seeded(seed + 1000);
    program->pairs = program->faults = 0;
    struct rule_search request = {time_pair, add_rules, report_fault,        NULL,
                                  program,   RULES,     {INFINITY, seconds}, seed};
    struct search_result result;
    cr_assert_eq(rule_search_run(&request, &result), !program->last_pair);
    return result;
}

static struct search_result search(struct program *program, struct machine machine, uint64_t seed)
{
    return search_within(program, machine, seed, 300);
}

static bool is_confirmed(const struct search_result *result)
{
    return result->best && speedup_verdict(&result->confirmation) == SPEED_FASTER;
}

/* Like a real library: a few small gains, which add up to 9%, and some losses. */
static const struct program library = {
    .gains = {0.025, 0, -0.02, 0.015, 0.015, 0, 0.01, -0.01, 0, 0.01, 0, -0.06, 0.005, 0, 0, 0.01, -0.4}};

Test(rule_search, finds_most_of_many_small_gains_within_its_time)
{
    double found = 0;
    int confirmed = 0, covered = 0, useless = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct program program = library;
        struct search_result result = search(&program, shared_core, seed);
        double truth = exp(true_gain(&program, result.best));
        found += log(truth) / SEEDS;
        confirmed += is_confirmed(&result);
        covered += result.confirmation.low <= truth && truth <= result.confirmation.high;
        for (size_t rule = 0; rule < RULES; rule++)
            useless += result.best & rule_bit(rule) && program.gains[rule] <= 0;
        cr_expect_leq(program.pairs * PAIR_SECONDS, 300);
    }
    cr_expect_geq(found, 0.075);
    cr_expect_eq(confirmed, SEEDS);
    cr_expect_geq(covered, SEEDS - 2);
    cr_expect_leq(useless, SEEDS / 10);
}

Test(rule_search, still_finds_a_gain_on_a_busy_machine)
{
    int confirmed = 0, useless = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct program program = {.gains = {[3] = 0.05, [8] = 0.04, [9] = -0.05}};
        struct search_result result = search(&program, busy, seed);
        confirmed += is_confirmed(&result);
        useless += __builtin_popcountll(result.best & ~(rule_bit(3) | rule_bit(8)));
    }
    cr_expect_geq(confirmed, SEEDS * 3 / 4);
    cr_expect_leq(useless, SEEDS / 10);
}

Test(rule_search, claims_no_gain_where_there_is_none)
{
    int claims = 0;
    for (uint64_t seed = 0; seed < 2 * SEEDS; seed++) {
        struct search_result result = search(&(struct program){0}, seed % 2 ? busy : shared_core, seed);
        claims += is_confirmed(&result);
    }
    cr_expect_leq(claims, 1);
}

Test(rule_search, uses_a_short_time_to_the_full_and_never_exceeds_it)
{
    const struct program programs[] = {{.gains = {0}}, library, {.cures = rule_bit(2) | rule_bit(15)}};
    for (size_t pairs = FEWEST_PLANNED_PAIRS; pairs <= 30; pairs++) {
        for (size_t i = 0; i < COUNT_OF(programs); i++) {
            struct program program = programs[i];
            struct search_result result = search_within(&program, busy, pairs, (double)pairs * PAIR_SECONDS);
            cr_expect_leq(program.pairs, pairs, "program %zu took %zu of %zu", i, program.pairs, pairs);
            cr_expect_geq(result.confirmation.pairs, FEWEST_PAIRS_FOR_AN_INTERVAL);
            /* Sampling again is charged as one pair. */
            cr_expect(program.pairs + 1 >= pairs || is_confirmed(&result), "program %zu took %zu of %zu", i,
                      program.pairs, pairs);
            cr_expect(!program.cures || result.best & program.cures, "no cure in %zu pairs", pairs);
        }
    }
}

Test(rule_search, does_not_take_the_slow_runs_of_a_rule_for_stalls_of_the_machine)
{
    int excused = 0, caught_by_the_search = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct program program = {.gains = {0.08, 0.02}, .stutter = rule_bit(0)};
        struct search_result result = search(&program, shared_core, seed);
        excused +=
            is_confirmed(&result) && result.best & program.stutter && result.confirmation.mean_ratio < 1;
        caught_by_the_search += result.confirmation.is_undone_by_slow_runs &&
                                result.confirmation.mean_ratio > 1 && !is_confirmed(&result);
    }
    cr_expect_leq(excused, 1);
    cr_expect_gt(caught_by_the_search, 0);
}

Test(rule_search, keeps_one_of_several_cures_and_ends_early)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct program program = {.cures = rule_bit(2) | rule_bit(7) | rule_bit(15),
                                  .gains = {[4] = -1, 0.01}};
        struct search_result result = search(&program, busy, seed);
        cr_expect(is_confirmed(&result) && result.confirmation.low > 20);
        cr_expect_eq(__builtin_popcountll(result.best), 1, "seed %d: %llx", (int)seed,
                     (unsigned long long)result.best);
        cr_expect_leq(program.pairs, 70, "seed %d: %zu pairs", (int)seed, program.pairs);
    }
}

Test(rule_search, finds_a_cure_that_a_partial_one_blocks)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct program program = {.cures = rule_bit(13), .blocker = rule_bit(2)};
        struct search_result result = search(&program, shared_core, seed);
        cr_expect_eq(result.best, program.cures);
        cr_expect(is_confirmed(&result));
    }
}

Test(rule_search, keeps_every_part_of_a_large_gain_that_is_a_sum)
{
    for (uint64_t seed = 0; seed < SEEDS / 4; seed++) {
        struct program program = {.gains = {0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, [19] = 0.7}};
        unsigned long long best = search(&program, shared_core, seed).best;
        cr_expect_eq(best, 0xff | rule_bit(19), "seed %d: %llx", (int)seed, best);
    }
}

Test(rule_search, takes_up_the_rules_that_are_added_halfway)
{
    struct program program = {.gains = {0.05, [RULES + 2] = 0.05}, .hidden_rules = 5};
    cr_expect_eq(search(&program, shared_core, 1).best, rule_bit(0) | rule_bit(RULES + 2));
}

Test(rule_search, blames_and_drops_the_rules_that_make_it_fail)
{
    static const rule_set crashes[] = {1 << 5, 1 << 1 | 1 << 5};
    for (uint64_t seed = 0; seed < SEEDS / 2; seed++) {
        struct program program = {.gains = {[1] = 0.1, [5] = 0.1}, .crash = crashes[seed % 2]};
        struct search_result result = search(&program, shared_core, seed);
        cr_expect(program.faults == 1 && program.blamed == program.crash && program.repeats);
        cr_expect(is_confirmed(&result) && result.best & rule_bit(1) && !(result.best & rule_bit(5)));
    }
}

Test(rule_search, a_failure_that_does_not_repeat_is_reported_and_spoils_only_a_confirmation)
{
    struct program program = {.gains = {0.1}, .flaky_pair = 7};
    struct search_result result = search(&program, shared_core, 1);
    cr_expect(program.faults == 1 && !program.repeats && is_confirmed(&result));
    program.flaky_pair = 0;
    program.flaky_pair = search(&program, shared_core, 1).pairs + 2;
    cr_expect_eq(search(&program, shared_core, 1).best, 0);
    cr_expect_eq(program.faults, 1);
}

Test(rule_search, keeps_no_rule_that_was_on_in_a_wrong_result)
{
    int distrusted = 0;
    for (uint64_t seed = 0; seed < SEEDS / 2; seed++) {
        struct program program = {.gains = {0.1}, .flaky_pair = 7, .fails_by_its_result = true};
        struct search_result result = search(&program, shared_core, seed);
        cr_expect(program.faults == 1 && !(result.best & program.blamed));
        distrusted += result.distrusted == rule_bit(0);
    }
    cr_expect_gt(distrusted, 0);
}

Test(rule_search, does_not_keep_a_rule_that_fails_now_and_then)
{
    int kept = 0, confirmed = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct program program = library;
        program.gains[5] = 0.1;
        program.race = rule_bit(5);
        struct search_result result = search(&program, shared_core, seed);
        kept += (result.best & program.race) != 0;
        /* The machine's stalls can make the mean of a true gain worse, which is no fault of the search. */
        confirmed += is_confirmed(&result) || speedup_mean_disagrees(&result.confirmation);
    }
    cr_expect_eq(kept, 0);
    cr_expect_geq(confirmed, SEEDS * 3 / 4);
}

Test(rule_search, a_stopped_search_has_its_best_so_far_and_runs_no_more)
{
    struct program program = {.gains = {[6] = 0.2}, .last_pair = 22};
    struct search_result result = search(&program, shared_core, 1);
    cr_expect(result.best & rule_bit(6) && !is_confirmed(&result));
    cr_expect(program.pairs == 22 && program.faults == 0);
}
