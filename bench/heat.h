/* One workload, answered by several engines in turn, with every answer checked. */
#ifndef INLAY_BENCH_HEAT_H
#define INLAY_BENCH_HEAT_H

#include "lookups.h"
#include "measure.h"
#include "sections.h"

enum { MAX_ENTRANTS = 16 };

struct entrant {
    const struct lookup *lookup;
    size_t threads; /* that share the queries; 0 is 1 */
    size_t one_in;  /* a slow engine answers only the first of this many parts; 0 is 1 */
    bool reloading; /* another thread reloads without pause */
    /* The heat fills in the rest. */
    void *engine;
    bool shares_engine;
    struct queries queries;
    size_t reloads;
    double reload_seconds;
};

struct heat {
    struct workload workload;
    size_t count, rounds;
    struct entrant entrants[MAX_ENTRANTS];
    struct contender contenders[MAX_ENTRANTS];
};

struct heat *heat_new(const struct subject *subject, inlay_engine *engine, bool by_id);
void heat_free(struct heat *heat);

/* Returns where heat_run will put the entrant's nanoseconds for each query. */
const struct series *heat_add(struct heat *heat, struct entrant entrant);

/* Measures, and reports each entrant's time. */
void heat_run(struct heat *heat);

#endif
