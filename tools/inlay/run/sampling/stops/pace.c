#include "run/sampling/stops/pace.h"

#include <math.h>

#include "run/sampling/target.h"

/* The share of one core that sampling may cost while the program is idle. */
static const double idle_budget = 0.0005;

/* What a stop costs the program itself, in seconds. */
static const double cost_of_stop = 15e-6;

static const double shortest_pause = 0.001, longest_pause = 1;

/*
 * The least weight of the last round in the averages. A costly round is paid for slowly, to keep the pauses
 * even. But a long round weighs more, so that the averages never reach back much further than `memory`
 * seconds.
 */
static const double recency_of_use = 1.0 / 8, recency_of_cost = 1.0 / 32, memory = 0.2;

struct pace pace_begin(uint64_t seed)
{
    const struct round of_one_busy_thread = {0.003, 0.003, 50e-6, 1};
    return (struct pace){.usual = of_one_busy_thread, .random = random_seeded(seed)};
}

static void blend(double *average, double value, double recency)
{
    *average += (value - *average) * recency;
}

double pace_next(struct pace *pace, const struct round *last)
{
    struct round *usual = &pace->usual;
    double by_length = fmin(last->length / memory, 0.5);
    blend(&usual->length, last->length, fmax(recency_of_use, by_length));
    blend(&usual->program_time, last->program_time, fmax(recency_of_use, by_length));
    blend(&usual->sampler_time, last->sampler_time, fmax(recency_of_cost, by_length));
    blend(&usual->stops, last->stops, fmax(recency_of_cost, by_length));
    double cost = usual->sampler_time + usual->stops * cost_of_stop;
    double allowed_each_second = fmax(SAMPLING_BUDGET * usual->program_time / usual->length, idle_budget);
    double pause = fmin(fmax(cost / allowed_each_second, shortest_pause), longest_pause);
    return pause * (0.5 + random_fraction(&pace->random));
}
