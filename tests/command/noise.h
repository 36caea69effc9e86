/* A simulated machine, whose noise is added to the logarithm of each run's cost. */
#ifndef TESTS_NOISE_H
#define TESTS_NOISE_H

#include "base/random.h"

struct machine {
    const char *name;
    double jitter;     /* the standard deviation of one run */
    double stall_rate; /* how often a run takes up to seven times as long */
    double drift;      /* the standard deviation of each step of a random walk */
    double trend;      /* how much slower each run is than the last */
    double head_start; /* how much faster the first run of a pair is */

    struct random random;
    double level;
};

static inline double machine_noise(struct machine *machine, bool is_first)
{
    struct random *random = &machine->random;
    machine->level += machine->trend + machine->drift * random_normal(random);
    double stall = random_chance(random, machine->stall_rate) ? 2 * random_fraction(random) : 0;
    return machine->level + stall + machine->jitter * random_normal(random) - is_first * machine->head_start;
}

#endif
