/* Making the tables to measure. The caller frees them. */
#ifndef INLAY_BENCH_FOREST_H
#define INLAY_BENCH_FOREST_H

#include "inlay.h"

/* A seeded forest with the shape of a real recording, and no ids. */
inlay_table *forest_generate(uint32_t methods, uint64_t seed);

/* A copy in which every method with an identity has an id, as in a recording of .NET. */
inlay_table *forest_with_ids(const inlay_table *table);

#endif
