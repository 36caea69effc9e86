/*
 * Watching the numbers at the end of a program's output for a speed that its CPU time does not show. A
 * program that runs for a fixed time does more work when it is faster, and takes just as long.
 */
#ifndef INLAY_SEARCH_GAUGES_H
#define INLAY_SEARCH_GAUGES_H

#include "compare/pairing.h"
#include "run/ending.h"
#include "search/units.h"

enum { MAX_GAUGES = 32, MAX_READINGS = 64 };

/* A number at one place in the last line of some shape. */
struct gauge {
    uint64_t key;
    char unit[32]; /* as it was printed, with any space before it */
    enum unit_kind unit_kind;
    double readings[SIDES][MAX_READINGS];
    size_t count[SIDES];
    size_t last_run;
};

/* Starts as {0}. */
struct gauges {
    struct gauge *items;
    size_t count, runs;
    bool met_benchmark; /* the program uses BenchmarkDotNet, which chooses how much work to do */
};

/* OLD is a run with the compiler's own choices, and NEW one with any change. */
void gauges_read(struct gauges *gauges, enum side side, const struct printed printed[STREAMS]);

struct shift {
    const struct gauge *gauge; /* NULL if none has moved */
    double values[SIDES];      /* examples */
};

/* A number that several runs with a change have moved far beyond its own variation. */
struct shift gauges_find_shift(const struct gauges *gauges);

void gauges_free(struct gauges *gauges);

#endif
