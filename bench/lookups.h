/* The engines that answer the workload. Also compiled as C++. */
#ifndef INLAY_BENCH_LOOKUPS_H
#define INLAY_BENCH_LOOKUPS_H

#include "workload.h"

extern const struct lookup lookup_inlay;
extern const struct lookup lookup_batched;  /* prefetches the roots, PREFETCH_ROOTS at a time */
extern const struct lookup lookup_uncached; /* keeps no context, so each query starts from the root */
extern const struct lookup lookup_attempt;  /* makes a whole replay attempt at each call */

extern const struct lookup lookup_file_scan; /* for one thread, and only by token and hash */

/* The address of a peer that configure did not find is NULL. */
#define PEER __attribute__((weak))
extern const struct lookup lookup_boost_one PEER, lookup_boost_each PEER; /* no lock */
extern const struct lookup lookup_boost_rwlock PEER; /* one map, locked for each compilation */
extern const struct lookup lookup_lmdb PEER;         /* for one thread */

#endif
