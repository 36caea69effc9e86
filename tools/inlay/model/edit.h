/* Applying rules to the calls that a script lists, so that the tree itself says what the rules did. */
#ifndef INLAY_MODEL_EDIT_H
#define INLAY_MODEL_EDIT_H

#include "model/method_index.h"
#include "model/rules/rule_parts.h"

/* A call that got the opposite decision. */
struct edited_call {
    inlay_node node; /* in the original script */
    bool forced;
    /* The node stands for every call of its callee, and only the one at `offset` changed. */
    bool is_exception;
    uint32_t offset;
};

struct edit {
    inlay_table *result; /* NULL if some rule, or some item of its lists, matched no call */
    struct rule_parts parts;
    bool *matched; /* by part */
    struct edited_call *calls;
    size_t count, capacity;
    uint64_t forced, vetoed;
    uint64_t dropped;   /* inlines that were inside vetoed calls */
    uint64_t unchanged; /* calls that were as a rule asked already */
    uint64_t nameless;  /* calls that only a token can match */
    bool added_rules;   /* the script's own rules would have overruled the edit, so these follow them */
};

/* The last rule that matches a call decides it. The caller frees the edit, also after a failure. */
bool edit_script(struct edit *edit, struct method_index *script, const inlay_rule *rules, size_t rule_count,
                 inlay_error *error);

void edit_free(struct edit *edit);

#endif
