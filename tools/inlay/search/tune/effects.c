#include "search/tune/effects.h"

#include <math.h>

#include "base/memory.h"

/* Gibbs sampling: each unknown is drawn in turn, given all the others. Several chains forget bad starts. */
enum { CHAINS = 4, WARM_UP_SWEEPS = 40, COUNTED_SWEEPS = 80 };

/* An effect is normal, with one of these deviations. How common each is, is learnt from the other rules. */
static const struct size_class {
    double deviation, prior_rules;
} size_classes[] = {{0, 2}, {0.004, 2}, {0.012, 2}, {0.04, 0.8}, {0.2, 0.2}, {1.5, 0.05}};
enum { SIZE_CLASSES = COUNT_OF(size_classes) };

/* The noise follows Student's t with 3 degrees of freedom. Its scale starts from two imagined pairs. */
enum { NOISE_DEGREES = 3, IMAGINED_PAIRS = 2 };
static const double imagined_noise = 0.02;

struct row {
    rule_set added, removed;
    double residual;
    double weight; /* the inverse of its variance; low for a disturbed pair */
};

struct chain {
    struct row *rows;
    size_t count;
    struct random *random;
    double variance;
    double gains[MAX_TUNED_RULES];
    double ceilings[MAX_TUNED_RULES]; /* two standard errors above the least-squares gain */
    size_t class_of[MAX_TUNED_RULES], members[SIZE_CLASSES];
};

static double sign_in(const struct row *row, size_t rule)
{
    return (int)(row->added >> rule & 1) - (int)(row->removed >> rule & 1);
}

/* With 2 * `halves` degrees of freedom. */
static double chi_squared(struct random *random, size_t halves)
{
    double sum = 0;
    while (halves--)
        sum -= 2 * log(random_fraction(random));
    return sum;
}

static void draw_noise(struct chain *chain)
{
    double squares = IMAGINED_PAIRS * imagined_noise * imagined_noise;
    for (struct row *row = chain->rows; row < chain->rows + chain->count; row++) {
        double square = row->residual * row->residual;
        row->weight =
            chi_squared(chain->random, (NOISE_DEGREES + 1) / 2) / (NOISE_DEGREES + square / chain->variance);
        squares += row->weight * square;
    }
    chain->variance = squares / chi_squared(chain->random, (chain->count + IMAGINED_PAIRS) / 2);
    for (size_t i = 0; i < chain->count; i++)
        chain->rows[i].weight /= chain->variance;
}

/* What the pairs say of one rule: its least-squares gain is `pull / precision`. */
struct evidence {
    double precision, pull;
};

static double posterior_variance(size_t size_class, struct evidence evidence)
{
    double prior = size_classes[size_class].deviation * size_classes[size_class].deviation;
    return prior / (1 + prior * evidence.precision);
}

static size_t draw_class(struct chain *chain, struct evidence evidence)
{
    double odds[SIZE_CLASSES], sum = 0;
    double largest_fit = posterior_variance(SIZE_CLASSES - 1, evidence) * evidence.pull * evidence.pull / 2;
    for (size_t i = 0; i < SIZE_CLASSES; i++) {
        double variance = posterior_variance(i, evidence);
        sum += odds[i] = (size_classes[i].prior_rules + (double)chain->members[i]) *
                         sqrt(1 - fmin(variance * evidence.precision, 1 - 1e-12)) *
                         exp(variance * evidence.pull * evidence.pull / 2 - largest_fit);
    }
    size_t drawn = 0;
    double left = sum * random_fraction(chain->random);
    while (drawn < SIZE_CLASSES - 1 && left > odds[drawn])
        left -= odds[drawn++];
    return drawn;
}

static void draw_gain(struct chain *chain, size_t rule)
{
    struct evidence evidence = {0};
    for (const struct row *row = chain->rows; row < chain->rows + chain->count; row++) {
        double sign = sign_in(row, rule);
        evidence.precision += row->weight * sign * sign;
        evidence.pull += row->weight * sign * (row->residual + sign * chain->gains[rule]);
    }
    chain->ceilings[rule] = evidence.precision > 0
                                ? (evidence.pull + 2 * sqrt(evidence.precision)) / evidence.precision
                                : INFINITY;
    chain->members[chain->class_of[rule]]--;
    chain->class_of[rule] = draw_class(chain, evidence);
    chain->members[chain->class_of[rule]]++;

    double variance = posterior_variance(chain->class_of[rule], evidence);
    double gain = variance > 0 ? variance * evidence.pull + sqrt(variance) * random_normal(chain->random) : 0;
    for (struct row *row = chain->rows; row < chain->rows + chain->count; row++)
        row->residual -= sign_in(row, rule) * (gain - chain->gains[rule]);
    chain->gains[rule] = gain;
}

static void sweep(struct chain *chain, rule_set rules)
{
    draw_noise(chain);
    for (size_t rule = 0; rule < MAX_TUNED_RULES; rule++)
        if (rules & rule_bit(rule))
            draw_gain(chain, rule);
}

static void count_draw(struct effects *effects, double *ceilings, const struct chain *chain,
                       double worthwhile)
{
    const double share = 1.0 / (CHAINS * COUNTED_SWEEPS);
    effects->noise += share * sqrt(chain->variance);
    for (size_t rule = 0; rule < MAX_TUNED_RULES; rule++) {
        effects->gain[rule] += share * chain->gains[rule];
        ceilings[rule] += share * chain->ceilings[rule];
        effects->chance[rule] += chain->gains[rule] > worthwhile ? share : 0;
    }
}

struct effects effects_estimate(const struct observation *observations, size_t count, rule_set rules,
                                double worthwhile, struct random *random)
{
    struct effects effects = {0};
    double ceilings[MAX_TUNED_RULES] = {0};
    struct row *rows = memory_zeroed(count + 1, sizeof *rows);
    for (int run = 0; run < CHAINS; run++) {
        for (size_t i = 0; i < count; i++) {
            const struct observation *seen = &observations[i];
            rows[i] = (struct row){seen->with & ~seen->without, seen->without & ~seen->with, seen->gain, 0};
        }
        struct chain chain = {.rows = rows, .count = count, .random = random, .variance = 1};
        chain.members[0] = (size_t)__builtin_popcountll(rules);
        for (int i = 0; i < WARM_UP_SWEEPS + COUNTED_SWEEPS; i++) {
            sweep(&chain, rules);
            if (i >= WARM_UP_SWEEPS)
                count_draw(&effects, ceilings, &chain, worthwhile);
        }
    }
    free(rows);
    for (size_t rule = 0; rule < MAX_TUNED_RULES; rule++)
        effects.hopeless |= ceilings[rule] < worthwhile ? rules & rule_bit(rule) : 0;
    return effects;
}
