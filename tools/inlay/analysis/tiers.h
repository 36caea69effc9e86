/* Counting compilations by tier, which is their variant without the entry point of on-stack replacement. */
#ifndef INLAY_ANALYSIS_TIERS_H
#define INLAY_ANALYSIS_TIERS_H

#include "base/strings.h"
#include "inlay.h"

enum { TIER_COUNT = 1 << INLAY_VARIANT_OSR_SHIFT };

/* Starts as {0}. */
struct tier_counts {
    uint64_t by_tier[TIER_COUNT];
};

static inline uint32_t tier_of(uint32_t variant)
{
    return variant % TIER_COUNT;
}

struct tier_counts tiers_of_script(const inlay_table *script);

/* "tier1+osr". */
const char *tier_label(struct strings *strings, uint32_t tier);

#endif
