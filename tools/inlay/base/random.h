/* Random numbers that a seed repeats. */
#ifndef INLAY_BASE_RANDOM_H
#define INLAY_BASE_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

struct random {
    unsigned short state[3];
};

struct random random_seeded(uint64_t seed);

/* Above 0, and at most 1. */
double random_fraction(struct random *random);

bool random_chance(struct random *random, double probability);

/* With a mean of 0 and a standard deviation of 1. */
double random_normal(struct random *random);

#endif
