/* The interval and the rule for stopping, against simulated noise. */
#include "search/timing/speedup.h"

#include <criterion/criterion.h>
#include <math.h>

#include "base/memory.h"
#include "noise.h"

enum { CONTESTS = 1000 };

static const struct machine machines[] = {
    {"quiet", .jitter = 0.012},
    {"noisy", .jitter = 0.07},
    {"heavy tails", .jitter = 0.015, .stall_rate = 0.06},
    {"drift", .jitter = 0.01, .drift = 0.03},
    {"trend", .jitter = 0.005, .trend = 0.02},
    {"order", .jitter = 0.01, .head_start = 0.04},
};

struct simulation {
    struct machine machine;
    double ratio;
    double slowdown; /* if set, one run in ten with the change takes this many times as long */
};

static bool time_pair(void *user, bool swapped, struct timed_pair *pair)
{
    struct simulation *simulation = user;
    double first = machine_noise(&simulation->machine, true);
    double second = machine_noise(&simulation->machine, false);
    double before = swapped ? second : first, after = swapped ? first : second;
    if (simulation->slowdown > 0 && random_chance(&simulation->machine.random, 0.1))
        after += log(simulation->slowdown);
    *pair = (struct timed_pair){log(simulation->ratio) + before - after, 2, before};
    return true;
}

static struct speedup run_contest(struct simulation simulation, struct effort limit, uint64_t seed)
{
    simulation.machine.random = random_seeded(~seed);
    struct speedup speedup;
    cr_assert(speedup_measure(
        &(struct speedup_request){time_pair, NULL, &simulation, limit, seed, limit.seconds}, &speedup));
    return speedup;
}

static struct speedup simulate(struct machine machine, double ratio, struct effort limit, uint64_t seed)
{
    return run_contest((struct simulation){machine, ratio, 0}, limit, seed);
}

static int misses(struct machine machine, double ratio, double pairs)
{
    int missed = 0;
    for (uint64_t seed = 0; seed < CONTESTS; seed++) {
        struct speedup speedup = simulate(machine, ratio, (struct effort){pairs, INFINITY}, seed);
        missed += !(speedup.low <= ratio && ratio <= speedup.high);
    }
    return missed;
}

Test(speedup, the_interval_holds_the_truth_95_times_in_100_although_it_stops_early)
{
    static const double ratios[] = {1, 1.08, 1.4}, limits[] = {3, 8, 40};
    for (size_t m = 0; m < COUNT_OF(machines); m++) {
        for (size_t i = 0; i < COUNT_OF(ratios) * COUNT_OF(limits); i++) {
            double ratio = ratios[i % COUNT_OF(ratios)], pairs = limits[i / COUNT_OF(ratios)];
            int missed = misses(machines[m], ratio, pairs);
            cr_expect_leq(missed, CONTESTS / 20, "%s, ratio %g, %g pairs: %d misses", machines[m].name, ratio,
                          pairs, missed);
        }
    }
}

Test(speedup, finds_a_real_change_on_every_machine)
{
    for (size_t m = 0; m < COUNT_OF(machines); m++) {
        int right = 0, withheld = 0;
        for (uint64_t seed = 0; seed < 100; seed++) {
            struct speedup speedup =
                simulate(machines[m], seed % 2 ? 1.08 : 1 / 1.08, (struct effort){40, INFINITY}, seed);
            right += speedup_verdict(&speedup) == (seed % 2 ? SPEED_FASTER : SPEED_SLOWER);
            withheld += speedup_mean_disagrees(&speedup);
        }
        cr_expect_geq(right + withheld, 95, "%s: %d", machines[m].name, right + withheld);
        /* Stalls that happen to fall on the faster side cannot be told from slow runs of its own. */
        cr_expect_leq(withheld, machines[m].stall_rate > 0 ? 30 : 1, "%s: %d", machines[m].name, withheld);
    }
}

struct tally {
    int faster, slower, reported, against_the_mean;
};

static struct tally tally_of(struct simulation simulation, double pairs)
{
    struct tally tally = {0};
    for (uint64_t seed = 0; seed < CONTESTS; seed++) {
        struct speedup speedup = run_contest(simulation, (struct effort){pairs, INFINITY}, seed);
        enum speed_verdict verdict = speedup_verdict(&speedup);
        tally.faster += verdict == SPEED_FASTER;
        tally.slower += verdict == SPEED_SLOWER;
        tally.reported += speedup.slow_runs[1] > 0;
        tally.against_the_mean += verdict == (speedup.mean_ratio > 1 ? SPEED_SLOWER : SPEED_FASTER);
    }
    return tally;
}

Test(speedup, a_change_whose_rare_slow_runs_undo_its_gain_is_not_called_faster)
{
    const struct simulation changes[] = {
        {machines[0], 1.1, 3}, {machines[0], 1.5, 10}, {machines[1], 1.1, 5}, {machines[0], 3, 40}};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        struct tally tally = tally_of(changes[i], 60);
        cr_expect_leq(tally.faster, CONTESTS * 6 / 100, "change %zu: %d", i, tally.faster);
        cr_expect_geq(tally.reported, CONTESTS * 94 / 100, "change %zu: %d", i, tally.reported);
        cr_expect_eq(tally.against_the_mean, 0);
    }
}

Test(speedup, a_gain_that_outweighs_its_rare_slow_runs_is_confirmed_and_they_are_reported)
{
    struct tally tally = tally_of((struct simulation){machines[0], 2, 2}, 60);
    cr_expect_geq(tally.faster, CONTESTS * 99 / 100);
    cr_expect_geq(tally.reported, CONTESTS * 94 / 100);
}

Test(speedup, ordinary_noise_gives_few_false_claims_and_no_slow_runs)
{
    for (size_t m = 0; m < COUNT_OF(machines); m++) {
        struct tally tally = tally_of((struct simulation){machines[m], 1, 0}, 40);
        cr_expect_leq(tally.faster + tally.slower, CONTESTS / 20, "%s", machines[m].name);
        cr_expect(machines[m].stall_rate > 0 || tally.reported <= CONTESTS / 100, "%s", machines[m].name);
        cr_expect_eq(tally.against_the_mean, 0);
    }
}

Test(speedup, stops_when_tight_or_at_its_limit)
{
    struct effort none = {INFINITY, INFINITY};
    cr_expect_eq(simulate(machines[1], 10, none, 1).pairs, 5);
    cr_expect_leq(simulate(machines[0], 1, none, 1).pairs, 40);
    cr_expect_eq(simulate(machines[1], 1, (struct effort){7, INFINITY}, 1).pairs, 7);
    cr_expect_eq(simulate(machines[1], 1, (struct effort){INFINITY, 21}, 1).pairs, 10);
    cr_expect_eq(simulate(machines[1], 1, (struct effort){INFINITY, 1}, 1).pairs, 3);
}

static bool time_with_a_stall(void *user, bool swapped, struct timed_pair *pair)
{
    (void)swapped;
    double before = ++*(int *)user == 2 ? 70 : 10;
    *pair = (struct timed_pair){log(before / 8), 1, log(before)};
    return true;
}

Test(speedup, a_pair_that_is_left_out_of_the_ratio_is_left_out_of_the_cost)
{
    struct speedup speedup;
    int pairs = 0;
    cr_assert(speedup_measure(&(struct speedup_request){time_with_a_stall, NULL, &pairs, {6, INFINITY}, 1, 0},
                              &speedup));
    cr_expect_float_eq(speedup.ratio, 1.25, 1e-9);
    cr_expect_float_eq(exp(speedup.cost), 10, 1e-9);
}

Test(speedup, agrees_with_a_table_of_t)
{
    /* The mean is 0.3, its standard error is the root of 0.005, and t for 4 degrees is 3.495. */
    struct speedup five = speedup_of((double[]){0.5, 0.1, 0.3, 0.2, 0.4}, 5);
    cr_expect_float_eq(log(five.ratio), 0.3, 1e-9);
    cr_expect_float_eq(log(five.high), 0.3 + 3.495 * sqrt(0.005), 1e-6);
    /* The ends are trimmed. The winsorized squares are 0.56, and t for 5 degrees is 3.163. */
    struct speedup eight = speedup_of((double[]){9, 0.1, 0.1, 0.3, 0.5, 0.7, 0.7, -5}, 8);
    cr_expect_float_eq(log(eight.ratio), 0.4, 1e-9);
    cr_expect_float_eq(log(eight.low), 0.4 - 3.163 * sqrt(0.56 / 30), 1e-3);
}

Test(speedup, one_pair_or_equal_values_prove_nothing)
{
    struct speedup one = speedup_of((double[]){3}, 1), equal = speedup_of((double[]){0, 0, 0}, 3);
    cr_expect_eq(speedup_verdict(&one), SPEED_UNCLEAR);
    cr_expect_eq(speedup_verdict(&equal), SPEED_UNCLEAR);
}

Test(speedup, several_contests_give_no_more_false_verdicts_than_one)
{
    enum { TOGETHER = 10, ROUNDS = 400 };
    int false_alone = 0, false_together = 0;
    for (uint64_t round = 0; round < ROUNDS; round++) {
        bool errs_alone = false, errs_together = false;
        for (uint64_t i = 0; i < TOGETHER; i++) {
            struct speedup speedup =
                simulate(machines[1], 1, (struct effort){8, INFINITY}, round * TOGETHER + i);
            errs_alone |= speedup_verdict(&speedup) != SPEED_UNCLEAR;
            speedup_allow_for_others(&speedup, TOGETHER);
            errs_together |= speedup_verdict(&speedup) != SPEED_UNCLEAR;
        }
        false_alone += errs_alone;
        false_together += errs_together;
    }
    cr_expect_gt(false_alone, ROUNDS / 10);
    cr_expect_leq(false_together, ROUNDS / 20);
}

Test(speedup, an_interval_is_widened_by_the_ratio_of_students_quantiles)
{
    /* From tables, for 2.5% and for 0.5% in both tails together. */
    static const double ratios[] = {[3] = 14.089 / 6.205, [4] = 7.453 / 4.177, [5] = 5.598 / 3.495};
    for (size_t pairs = 3; pairs < COUNT_OF(ratios); pairs++) {
        struct speedup alone = speedup_of((double[]){0.1, 0.2, 0.15, 0.12, 0.18}, pairs), wide = alone;
        speedup_allow_for_others(&wide, 5);
        cr_expect_float_eq(log(wide.high / wide.low) / log(alone.high / alone.low), ratios[pairs], 0.02);
    }
}
