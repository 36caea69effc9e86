/* Choosing the time between rounds of samples, so that they cost a fixed share of the program's CPU time. */
#ifndef INLAY_RUN_SAMPLING_STOPS_PACE_H
#define INLAY_RUN_SAMPLING_STOPS_PACE_H

#include "base/random.h"

/* What has happened from one round to the next. Times are in seconds. */
struct round {
    double length, program_time, sampler_time;
    double stops;
};

struct pace {
    struct round usual; /* a moving average */
    struct random random;
};

struct pace pace_begin(uint64_t seed);

/* Returns the seconds until the next round. They vary, so that no rhythm of the program's can match them. */
double pace_next(struct pace *pace, const struct round *last);

#endif
