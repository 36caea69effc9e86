#include "search/timing/case_timing.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

/* A harness reports 0 for a time that it cannot tell from its own overhead, and bytes are whole numbers. */
static const double least_nanoseconds = 0.1, least_bytes = 0.5;

double case_cost(const struct case_result *result, bool is_of_bytes)
{
    return log(is_of_bytes ? fmax(result->bytes, least_bytes) : fmax(result->nanoseconds, least_nanoseconds));
}

static struct case_result *results_of(const struct case_pairs *pairs, size_t pair, enum side side)
{
    return pairs->results + (pair * SIDES + side) * pairs->case_count;
}

void case_pairs_add(struct case_pairs *pairs, const struct case_result *before,
                    const struct case_result *after)
{
    size_t size = pairs->case_count * sizeof *before;
    pairs->results = memory_grow(pairs->results, pairs->count, &pairs->capacity, SIDES * size);
    memcpy(results_of(pairs, pairs->count, OLD), before, size);
    memcpy(results_of(pairs, pairs->count++, NEW), after, size);
}

double case_pairs_gain(const struct case_pairs *pairs, size_t pair, size_t number)
{
    return case_cost(results_of(pairs, pair, OLD) + number, pairs->is_of_bytes) -
           case_cost(results_of(pairs, pair, NEW) + number, pairs->is_of_bytes);
}

static struct case_comparison compare_case(const struct case_pairs *pairs, size_t count, size_t number)
{
    struct case_comparison comparison = {.name = pairs->results[number].name};
    struct timed_pair *timed = memory_zeroed(count, sizeof *timed);
    for (size_t i = 0, pair = pairs->count - count; i < count; i++, pair++) {
        timed[i].gain = case_pairs_gain(pairs, pair, number);
        timed[i].cost = case_cost(results_of(pairs, pair, OLD) + number, pairs->is_of_bytes);
        for (enum side side = OLD; side < SIDES; side++) {
            comparison.nanoseconds[side] += results_of(pairs, pair, side)[number].nanoseconds / (double)count;
            comparison.bytes[side] += results_of(pairs, pair, side)[number].bytes / (double)count;
        }
    }
    for (enum side side = OLD; side < SIDES; side++)
        comparison.bytes[side] = round(comparison.bytes[side]);
    comparison.speedup = speedup_of_pairs(timed, count);
    speedup_allow_for_others(&comparison.speedup, pairs->case_count);
    free(timed);
    /* The times are then those of the runs that gave the ratio, so that the three agree. */
    if (!pairs->is_of_bytes) {
        comparison.nanoseconds[OLD] = exp(comparison.speedup.cost);
        comparison.nanoseconds[NEW] = comparison.nanoseconds[OLD] / comparison.speedup.ratio;
    }
    return comparison;
}

struct case_comparison *case_pairs_compare(const struct case_pairs *pairs, size_t count)
{
    struct case_comparison *cases = memory_zeroed(pairs->case_count, sizeof *cases);
    for (size_t number = 0; number < pairs->case_count; number++)
        cases[number] = compare_case(pairs, count, number);
    return cases;
}
