#include "base/random.h"

#include <math.h>
#include <stdlib.h>

#include "base/keyed.h"

struct random random_seeded(uint64_t seed)
{
    uint64_t mixed = key_of_bytes(&seed, sizeof seed);
    return (struct random){
        {(unsigned short)mixed, (unsigned short)(mixed >> 16), (unsigned short)(mixed >> 32)}};
}

double random_fraction(struct random *random)
{
    return 1 - erand48(random->state);
}

bool random_chance(struct random *random, double probability)
{
    return random_fraction(random) <= probability;
}

/* The Box-Muller transform. */
double random_normal(struct random *random)
{
    double radius = sqrt(-2 * log(random_fraction(random)));
    return radius * cos(2 * M_PI * random_fraction(random));
}
