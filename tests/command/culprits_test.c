/* bisect's search, against tests that are plain functions of the applied suspects. */
#include "search/bisect/culprits.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>

#include "support/random.h"

/* What bisect runs besides the search: three ends, the smallest script, and two cures. */
enum { RUNS_OUTSIDE_THE_SEARCH = 6 };

struct world {
    struct suspect *suspects;
    uint32_t count;
    uint32_t causes[3]; /* the test fails when all of these are applied */
    size_t cause_count;
    enum result (*rule)(const struct world *world, const bool *applied);
    uint32_t skip_from, skip_to;
    unsigned runs;
};

static uint32_t count_applied(const struct world *world, const bool *applied)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->count; i++)
        count += applied[i];
    return count;
}

static enum result fails_with_all_causes(const struct world *world, const bool *applied)
{
    for (size_t i = 0; i < world->cause_count; i++)
        if (!applied[world->causes[i]])
            return PASSES;
    return FAILS;
}

/* A forest in depth-first order, each suspect in a group of its own. */
static struct world random_world(uint64_t *seed, uint32_t count)
{
    struct world world = {calloc(count, sizeof *world.suspects), count, .rule = fails_with_all_causes};
    cr_assert(world.suspects);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t parent = i ? i - 1 : NO_SUSPECT;
        while (parent != NO_SUSPECT && random_below(seed, 5) < 3)
            parent = world.suspects[parent].parent;
        world.suspects[i] = (struct suspect){parent, i};
    }
    return world;
}

static struct world flat_world(uint32_t count)
{
    uint64_t seed = 0;
    struct world world = random_world(&seed, count);
    for (uint32_t i = 0; i < count; i++)
        world.suspects[i].parent = NO_SUSPECT;
    return world;
}

static enum result run_test(void *user, const bool *applied, uint32_t left)
{
    struct world *world = user;
    uint32_t orphans = 0;
    for (uint32_t i = 0; i < world->count; i++)
        orphans +=
            applied[i] && world->suspects[i].parent != NO_SUSPECT && !applied[world->suspects[i].parent];
    if (orphans || left > world->count)
        cr_assert_fail("a trial applies %u suspects without their parents, with %u left", orphans, left);
    world->runs++;
    return world->rule(world, applied);
}

static struct blame search_in(struct world *world)
{
    world->runs = RUNS_OUTSIDE_THE_SEARCH;
    return culprits_find(&(struct culprit_search){world->suspects, world->count, run_test, world});
}

static void expect_causes_found(struct world *world)
{
    struct blame blame = search_in(world);
    cr_assert_eq(blame.untested.count, 0);
    cr_assert_eq(blame.culprits.count, world->cause_count);
    cr_assert_arr_eq(blame.culprits.items, world->causes, world->cause_count * sizeof *world->causes);
    blame_free(&blame);
}

static bool is_ancestor(const struct world *world, uint32_t ancestor, uint32_t suspect)
{
    while (suspect != NO_SUSPECT && suspect != ancestor)
        suspect = world->suspects[suspect].parent;
    return suspect == ancestor;
}

Test(search, one_culprit_within_the_bound_and_never_its_ancestor)
{
    uint64_t seed = 1;
    for (uint32_t round = 0; round < 400; round++) {
        struct world world = random_world(&seed, round < 40 ? round + 1 : 1 + random_below(&seed, 20000));
        world.causes[world.cause_count++] = random_below(&seed, world.count);
        expect_causes_found(&world);
        cr_assert_leq(world.runs, 2 * log2(world.count) + 10);
        cr_assert_leq(world.runs, ceil(log2(world.count)) + 1 + RUNS_OUTSIDE_THE_SEARCH);
        free(world.suspects);
    }
}

Test(search, every_link_of_a_chain)
{
    struct world world = flat_world(100);
    for (uint32_t i = 1; i < world.count; i++)
        world.suspects[i].parent = i - 1;
    world.cause_count = 1;
    for (world.causes[0] = 0; world.causes[0] < world.count; world.causes[0]++)
        expect_causes_found(&world);
    free(world.suspects);
}

Test(search, two_that_fail_only_together_cost_two_searches)
{
    uint64_t seed = 2;
    unsigned tried = 0;
    while (tried < 300) {
        struct world world = random_world(&seed, 2 + random_below(&seed, tried % 2 ? 20 : 5000));
        world.causes[1] = 1 + random_below(&seed, world.count - 1);
        world.causes[0] = random_below(&seed, world.causes[1]);
        world.cause_count = 2;
        if (!is_ancestor(&world, world.causes[0], world.causes[1])) {
            expect_causes_found(&world);
            cr_assert_leq(world.runs, 2 * ceil(log2(world.count)) + 3 + RUNS_OUTSIDE_THE_SEARCH);
            tried++;
        }
        free(world.suspects);
    }
}

Test(search, three_that_fail_only_together)
{
    struct world world = flat_world(1000);
    world.causes[0] = 0;
    world.causes[1] = 500;
    world.causes[2] = 999;
    world.cause_count = 3;
    expect_causes_found(&world);
    free(world.suspects);
}

static enum result passes_by_luck_at_first(const struct world *world, const bool *applied)
{
    return world->runs == RUNS_OUTSIDE_THE_SEARCH + 1 ? PASSES : fails_with_all_causes(world, applied);
}

Test(search, a_lucky_pass_makes_no_accomplice)
{
    struct world world = flat_world(1000);
    world.rule = passes_by_luck_at_first;
    world.causes[world.cause_count++] = 123;
    expect_causes_found(&world);
    free(world.suspects);
}

static enum result fails_with_either(const struct world *world, const bool *applied)
{
    return applied[world->causes[0]] || applied[world->causes[1]] ? FAILS : PASSES;
}

Test(search, of_two_that_each_fail_only_one_is_blamed)
{
    struct world world = flat_world(1000);
    world.rule = fails_with_either;
    world.causes[0] = 123;
    world.causes[1] = 800;
    world.cause_count = 1;
    expect_causes_found(&world);
    free(world.suspects);
}

static enum result fails_with_all_of_group_seven(const struct world *world, const bool *applied)
{
    for (uint32_t i = 0; i < world->count; i++)
        if (world->suspects[i].group == 7 && !applied[i])
            return PASSES;
    return FAILS;
}

Test(search, a_callee_that_must_be_inlined_in_many_roots_is_one_culprit)
{
    uint64_t seed = 3;
    struct world world = random_world(&seed, 5000);
    for (uint32_t i = 0; i < world.count; i++)
        world.suspects[i].group = random_below(&seed, 100);
    world.rule = fails_with_all_of_group_seven;
    struct blame blame = search_in(&world);
    cr_assert_eq(blame.culprits.count, 1);
    cr_assert_eq(world.suspects[blame.culprits.items[0]].group, 7);
    cr_assert_leq(world.runs, 2 * log2(world.count) + 10);
    blame_free(&blame);
    free(world.suspects);
}

static enum result skips_some_sizes(const struct world *world, const bool *applied)
{
    uint32_t count = count_applied(world, applied);
    return count >= world->skip_from && count < world->skip_to ? SKIPPED
                                                               : fails_with_all_causes(world, applied);
}

Test(search, skips_away_from_the_culprit_do_not_hide_it)
{
    struct world world = flat_world(1000);
    world.rule = skips_some_sizes;
    world.skip_from = 300;
    world.skip_to = 700;
    world.cause_count = 1;
    const uint32_t causes[] = {0, 17, 298, 700, 701, 999};
    for (size_t i = 0; i < sizeof causes / sizeof *causes; i++) {
        world.causes[0] = causes[i];
        expect_causes_found(&world);
        cr_assert_leq(world.runs, 50);
    }
    free(world.suspects);
}

Test(search, skips_around_the_culprit_give_the_range_and_no_guess)
{
    struct world world = flat_world(1000);
    world.rule = skips_some_sizes;
    world.skip_from = 300;
    world.skip_to = 700;
    world.causes[world.cause_count++] = 400;
    struct blame blame = search_in(&world);
    cr_assert_eq(blame.culprits.count, 0);
    cr_assert_eq(blame.untested.count, 401);
    cr_assert_eq(blame.untested.items[0], 299);
    cr_assert_leq(world.runs, 50);
    blame_free(&blame);
    free(world.suspects);
}

static enum result skips_without_the_first(const struct world *world, const bool *applied)
{
    return applied[0] ? fails_with_all_causes(world, applied) : SKIPPED;
}

Test(search, what_only_makes_a_trial_testable_is_not_blamed)
{
    struct world world = flat_world(100);
    world.rule = skips_without_the_first;
    world.causes[world.cause_count++] = 60;
    struct blame blame = search_in(&world);
    cr_assert_eq(blame.culprits.count, 1);
    cr_assert_eq(blame.culprits.items[0], 60);
    cr_assert_eq(blame.untested.count, 1);
    cr_assert_eq(blame.untested.items[0], 0);
    blame_free(&blame);
    free(world.suspects);
}
