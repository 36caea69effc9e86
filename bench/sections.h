/* The parts of the benchmark. Each measures one script, reports its rows, and exits on a wrong answer. */
#ifndef INLAY_BENCH_SECTIONS_H
#define INLAY_BENCH_SECTIONS_H

#include "inlay.h"

/* A forest of this many methods is 800 MB of XML. Only the scaling section writes a larger one. */
enum { MAX_METHODS_IN_FILE = 100000 };

struct subject {
    const char *path; /* NULL for a generated forest, or a script that was resized */
    uint32_t methods; /* of a generated forest */
    inlay_engine *engine;
    const inlay_table *table; /* the engine's */
    uint64_t seed;
    size_t rounds, queries;
    const char *command; /* the inlay program */
};

void section_lookup(const struct subject *subject);
void section_ids(const struct subject *subject);
void section_contexts(const struct subject *subject);
void section_attempt(const struct subject *subject);
void section_policy(const struct subject *subject);
void section_threads(const struct subject *subject);
void section_reloads(const struct subject *subject);

void section_preparse(const struct subject *subject);
void section_scaling(const struct subject *subject);
void section_image(const struct subject *subject);
void section_yaml(const struct subject *subject);
void section_diff(const struct subject *subject);

void section_shapes(const struct subject *subject);
void section_expect(const struct subject *subject);

#endif
