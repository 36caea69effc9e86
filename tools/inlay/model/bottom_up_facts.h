/* The facts that only a compiler which works from the bottom up records. They are read as those of facts.h
 * are. */
#ifndef INLAY_MODEL_BOTTOM_UP_FACTS_H
#define INLAY_MODEL_BOTTOM_UP_FACTS_H

#include "model/facts.h"

#define FACT_BEFORE_LINK ((struct flag_fact){KEY_LTO, LTO_BEFORE})
#define FACT_COST_IS_PARTIAL ((struct flag_fact){KEY_COST_IS_PARTIAL, "yes"})
#define FACT_DURING_LINK ((struct flag_fact){KEY_LTO, LTO_DURING})
#define FACT_KEPT ((struct flag_fact){KEY_KEPT, "yes"})

#define FACT_COPY_OF ((struct number_fact){KEY_COPY_OF, UINT32_MAX})
#define FACT_INSTRUCTIONS ((struct number_fact){KEY_INSTRUCTIONS, UINT32_MAX})
#define FACT_LOOP_DEPTH ((struct number_fact){KEY_LOOP_DEPTH, UINT16_MAX})
#define FACT_ORIGINAL ((struct number_fact){KEY_ORIGINAL, UINT32_MAX})
#define FACT_STACK_BYTES ((struct number_fact){KEY_STACK_BYTES, UINT32_MAX})

#define FACT_WRITTEN_IN ((struct text_fact){KEY_WRITTEN_IN})

/* Sets a number on a node of a table that is being built. */
void fact_build_number(struct builder *builder, inlay_node node, struct number_fact fact, uint32_t number);

/* The figures of a call that was too costly, which may be negative. Returns false unless both are known. */
bool fact_cost(const inlay_table *table, inlay_node call, int32_t *cost, int32_t *threshold);

/* How often a profile says that a call ran. Returns false if that is not known. */
bool fact_runs(const inlay_table *table, inlay_node call, uint64_t *runs);

/* The id that calls of a root's method have, or 0. */
uint64_t fact_callee_id(const inlay_table *table, inlay_node root);

#endif
