#include "search/tune/case_trials.h"

#include "base/memory.h"

/* A conflict needs this chance of a change this large, in each direction. */
static const double likely = 0.95, notable_change = 0.03;

void case_trials_add(struct case_trials *trials, const rule_set rules[SIDES],
                     const struct case_result *const results[SIDES])
{
    bool swaps = rules[NEW] == 0;
    trials->observations = memory_grow(trials->observations, trials->cases.count, &trials->capacity,
                                       sizeof *trials->observations);
    trials->observations[trials->cases.count] =
        (struct observation){.without = rules[swaps], .with = rules[!swaps]};
    case_pairs_add(&trials->cases, results[swaps], results[!swaps]);
}

struct extreme {
    const char *name; /* or NULL */
    double change;
};

/* Finds the case that each rule helps most, or with a `sign` of -1 the one that it harms most. */
static void find_extremes(struct case_trials *trials, rule_set rules, double sign, struct random *random,
                          struct extreme extremes[MAX_TUNED_RULES])
{
    const struct case_pairs *pairs = &trials->cases;
    for (size_t number = 0; number < pairs->case_count; number++) {
        for (size_t pair = 0; pair < pairs->count; pair++)
            trials->observations[pair].gain = sign * case_pairs_gain(pairs, pair, number);
        struct effects effects =
            effects_estimate(trials->observations, pairs->count, rules, notable_change, random);
        for (size_t rule = 0; rule < MAX_TUNED_RULES; rule++)
            if (rules & rule_bit(rule) && effects.chance[rule] >= likely &&
                effects.gain[rule] > extremes[rule].change)
                extremes[rule] = (struct extreme){pairs->results[number].name, effects.gain[rule]};
    }
}

void case_trials_find_conflicts(struct case_trials *trials, size_t rule_count, uint64_t seed)
{
    if (trials->cases.case_count < 2 || trials->cases.count == 0)
        return;
    rule_set rules = rule_count < MAX_TUNED_RULES ? rule_bit(rule_count) - 1 : ~(rule_set)0;
    struct random random = random_seeded(seed);
    struct extreme helped[MAX_TUNED_RULES] = {0}, harmed[MAX_TUNED_RULES] = {0};
    find_extremes(trials, rules, 1, &random, helped);
    find_extremes(trials, rules, -1, &random, harmed);
    for (size_t rule = 0; rule < rule_count; rule++)
        if (helped[rule].name && harmed[rule].name)
            trials->conflicts[trials->conflict_count++] =
                (struct conflict){rule, helped[rule].name, harmed[rule].name};
}

void case_trials_free(struct case_trials *trials)
{
    free(trials->cases.results);
    free(trials->observations);
}
