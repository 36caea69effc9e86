/*
 * Watching the numbers at the end of a program's output for a speed that its CPU time does not show. A
 * program that runs for a fixed time does more work when it is faster, and takes just as long.
 */
#ifndef INLAY_SEARCH_OUTPUT_HIDDEN_SPEED_H
#define INLAY_SEARCH_OUTPUT_HIDDEN_SPEED_H

#include "compare/pairing.h"
#include "run/process_result.h"
#include "search/output/measurements.h"

enum { MAX_PRINTED_NUMBERS = 32, MAX_READINGS = 64 };

/* A number at one place in the last line of some shape. */
struct printed_number {
    uint64_t key;
    char unit[32]; /* as it was printed, with any space before it */
    enum unit_kind unit_kind;
    double readings[SIDES][MAX_READINGS];
    size_t count[SIDES];
    size_t last_run;
};

/* Starts as {0}. */
struct speed_watch {
    struct printed_number *items;
    size_t count, runs;
    bool met_benchmark; /* the program uses BenchmarkDotNet, which chooses how much work to do */
};

/* OLD is a run with the compiler's own choices, and NEW one with any change. */
void speed_watch_read(struct speed_watch *numbers, enum side side, const struct printed printed[STREAMS]);

struct number_change {
    const struct printed_number *number; /* NULL if none has moved */
    double values[SIDES];                /* examples */
};

/* A number that several runs with a change have moved far beyond its own variation. */
struct number_change speed_watch_find_change(const struct speed_watch *numbers);

void speed_watch_free(struct speed_watch *numbers);

#endif
