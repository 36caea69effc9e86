/* CoreCLR's legacy inlining heuristics. */
#ifndef INLAY_POLICY_MODEL_H
#define INLAY_POLICY_MODEL_H

#include "policy/state.h"

struct legacy_decision {
    inlay_decision decision;
    const char *reason;
    bool has_estimate; /* the model got as far as the test of profitability */
    struct estimate estimate;
};

struct legacy_decision inl_model_judge(const struct attempt *attempt, const inlay_facts *facts);

#endif
