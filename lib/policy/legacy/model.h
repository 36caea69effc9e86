/* CoreCLR's legacy inlining heuristics. */
#ifndef INLAY_POLICY_MODEL_H
#define INLAY_POLICY_MODEL_H

#include "policy/state.h"

struct opinion {
    inlay_decision decision;
    const char *reason;
};

struct opinion inl_model_judge(const struct attempt *attempt, const inlay_facts *facts);

#endif
