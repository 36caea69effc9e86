/* Whether a force would inline a refused call where it is. */
#ifndef INLAY_ANALYSIS_FORCES_H
#define INLAY_ANALYSIS_FORCES_H

#include "dialects/reason.h"
#include "model/method_index.h"

struct forecast {
    enum reason_force force; /* FORCE_HELPS only if no limit is in the way */
    const char *obstacle;    /* the reason that the compiler would or might give next; or NULL */
};

/*
 * `refusal` is the call's true reason, and not one that no force overrules. The force is taken to be on every
 * call of that callee, as an attribute is.
 */
struct forecast forecast_force(struct method_index *script, const struct reason_table *reasons,
                               inlay_node call, const struct reason *refusal);

/* Whether a callee is sure to fit in the budget of a root that has used none of it. */
bool fits_whole_budget(const struct inline_limits *limits, uint32_t root_size, uint32_t callee_size);

#endif
