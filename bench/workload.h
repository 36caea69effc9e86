/*
 * The queries that every engine answers, and the one loop that asks them. A compilation is a random root,
 * then its sites in order; one call in eleven is absent from the script. Also compiled as C++.
 */
#ifndef INLAY_BENCH_WORKLOAD_H
#define INLAY_BENCH_WORKLOAD_H

#include "inlay.h"

struct query {
    inlay_method method; /* with a hash or an id, never both */
    uint32_t offset;     /* of a root, its variant */
    uint16_t depth;      /* 0 for a root; the parent is the latest query one level up */
    uint16_t verdict;    /* the right answer */
};

enum { WORKLOAD_LEVELS = INLAY_MAX_DEPTH + 2, PREFETCH_ROOTS = 16 };

/* Whole compilations. `end` may be read, and has depth 0. */
struct queries {
    const struct query *begin, *end;
};

struct workload {
    inlay_engine *engine;
    struct queries sites; /* all that can be found, once each: what a peer must hold */
    struct queries queries;
    inlay_method *roots; /* of the queries, in order, with PREFETCH_ROOTS more */
};

struct workload workload_make(inlay_engine *engine, bool by_id, size_t queries, uint64_t seed);
void workload_free(struct workload *workload);

/* One of `parts` nearly equal parts. */
struct queries queries_part(struct queries queries, size_t index, size_t parts);

/* What `drive` must return. Any one wrong answer changes it. */
uint64_t queries_digest(struct queries queries);

/* Answers a query, and keeps the position it found for the queries below. */
typedef uint32_t asker(void *state, const struct query *query);

/* It is inlined, and so are the functions it is given: each engine gets this loop and nothing more. */
static inline __attribute__((always_inline)) uint64_t drive(void *state, struct queries queries, asker *begin,
                                                            asker *find, void (*end)(void *state))
{
    uint64_t digest = 0;
    for (const struct query *query = queries.begin; query < queries.end; end(state)) {
        digest = 3 * digest + begin(state, query);
        while ((++query)->depth)
            digest = 3 * digest + find(state, query);
    }
    return digest;
}

static inline void end_nothing(void *state)
{
    (void)state;
}

/* For an engine that only says whether to inline: the right verdict if that agrees with it, else a wrong one.
 */
static inline uint32_t verdict_if_agreed(const struct query *query, bool inlined)
{
    return query->verdict ^ (inlined != (query->verdict == INLAY_INLINE) ? 1U : 0U);
}

/* An engine under test. Only `ask` is timed. */
struct lookup {
    const char *name;
    void *(*open)(const struct workload *workload);
    uint64_t (*ask)(void *engine, struct queries queries); /* gives the digest, on any thread */
    void (*close)(void *engine);
    void (*reload)(void *engine); /* NULL, unless it may run beside `ask` */
};

/* The key of a site in a peer. Sites are numbered from 1, and the parent of a root is 0. */
struct site_key {
    uint64_t identity;
    uint32_t parent, offset;
};

static inline struct site_key site_key_of(const struct query *query, uint32_t parent)
{
    const inlay_method *method = &query->method;
    struct site_key key = {((uint64_t)method->hash << 32 | method->token) ^ method->id, parent,
                           query->offset};
    return key;
}

/* What a peer stores under a key. */
enum { SITE_VERDICT_BITS = 2, SITE_VERDICT_MASK = 3 };

/* Calls `add` for each site. A value is the site's number above its verdict; keys name parents by value. */
void workload_each_site(const struct workload *workload,
                        void (*add)(void *peer, struct site_key key, uint32_t value), void *peer);

#endif
