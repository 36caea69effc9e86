/* Subtracting one snapshot's sampled facts from another's. A new fact that counts samples must be added here.
 */
#ifndef INLAY_MODEL_TIME_WINDOW_FACTS_H
#define INLAY_MODEL_TIME_WINDOW_FACTS_H

#include "model/builder.h"

struct snapshots {
    const inlay_table *later, *earlier;
    double scale; /* how many of the later one's samples a sample of the earlier one is worth */
};

/* Whether an attribute is none of those that build_facts_since sets. */
bool is_not_sampled(const char *key);

/* Gives `copy` what the later node's facts have beyond the earlier node's. */
void build_facts_since(struct builder *builder, inlay_node copy, const struct snapshots *snapshots,
                       inlay_node later, inlay_node earlier);

#endif
