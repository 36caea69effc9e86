/* Making the tables to measure. The caller frees them. */
#ifndef INLAY_BENCH_FOREST_H
#define INLAY_BENCH_FOREST_H

#include "inlay.h"

/* A seeded forest with the shape of a real recording, and no ids. */
inlay_table *forest_generate(uint32_t methods, uint64_t seed);

/*
 * A script with this many of the table's methods. If that is fewer they are spread evenly over it, and if it
 * is more they repeat, each time as other methods with the same calls.
 */
inlay_table *forest_resized(const inlay_table *table, uint32_t methods);

/* A copy in which every method with an identity has an id, as in a recording of .NET. */
inlay_table *forest_with_ids(const inlay_table *table);

#endif
