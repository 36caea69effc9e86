/* Counting what a script holds. */
#ifndef INLAY_ANALYSIS_STATS_H
#define INLAY_ANALYSIS_STATS_H

#include "analysis/tiers.h"
#include "model/method_index.h"

struct counts {
    uint32_t inlines, failures;
};

/* The calls that share a reason, or a callee. */
struct call_tally {
    const char *text;
    struct counts counts;
    char storage[];
};

struct ranking {
    void *by_text; /* a tsearch tree, which owns the tallies */
    struct call_tally **tallies;
    size_t count, capacity;
};

/* The compilations of one tier. */
struct tier_stats {
    uint32_t methods;
    struct counts calls;
    bool has_size;
    uint64_t size; /* bytes of code, of those whose size is known */
};

struct stats {
    uint32_t methods, depth;
    struct counts calls;
    inlay_sizes sizes;
    struct tier_stats tiers[TIER_COUNT];
    struct ranking reasons, callees;
};

/* Reasons as the compiler gave them, or as `why` does. */
enum reason_view { RECORDED_REASONS, TRUE_REASONS };

/* Counts the chosen nodes. Each ranking has its `top` commonest tallies, the commonest first. */
struct stats stats_count(struct method_index *script, const bool *chosen, size_t top, enum reason_view view);
void stats_free(struct stats *stats);

#endif
