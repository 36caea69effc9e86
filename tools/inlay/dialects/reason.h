/* What a compiler's reasons for inlining or refusing a call mean. Each dialect has a table of them. */
#ifndef INLAY_DIALECTS_REASON_H
#define INLAY_DIALECTS_REASON_H

#include <stddef.h>
#include <stdint.h>

#include "inlay.h"

/* In the order in which `inlay explain` lists them. */
enum reason_kind {
    REASON_INLINED,
    REASON_TOO_LARGE, /* the figure that matters is the callee's size */
    REASON_UNPROFITABLE,
    REASON_TOO_MANY_BLOCKS,
    REASON_BUDGET,
    REASON_TOO_MANY_LOCALS,
    REASON_TOO_DEEP,
    REASON_NOINLINE, /* an attribute, or an earlier refusal that was cached */
    REASON_INDIRECT, /* a virtual, interface, delegate or function pointer call */
    REASON_EXCEPTION_HANDLING,
    REASON_DOES_NOT_RETURN, /* a throw helper */
    REASON_RARE_SITE,
    REASON_TAIL_CALL,
    REASON_RECURSIVE,
    REASON_NATIVE, /* the callee has no body to inline */
    REASON_VETOED, /* by a script, a rule or a fallback */
    REASON_OTHER,
    REASON_KIND_COUNT
};

/* Whether a force, by `replay --inline` or by an attribute in the source, overrules a refusal. */
enum reason_force { FORCE_NOT_NEEDED, FORCE_HELPS, FORCE_MAY_HELP, FORCE_DOES_NOT_HELP };

struct reason {
    const char *text; /* exactly as recorded */
    enum reason_kind kind;
    enum reason_force force;
    const char *meaning; /* full sentences */
    const char *cure;    /* full sentences; NULL for FORCE_NOT_NEEDED, where the call was inlined */
};

/* What even a forced inline must stay within. */
struct inline_limits {
    /* A root's budget is this many times its own cost. It is 0 if the script does not show it. */
    int64_t budget_factor;
    int64_t (*cost_of_root)(uint32_t il_size), (*cost_of_inline)(uint32_t il_size);
    uint32_t most_nested_inlines, most_callee_locals;
    const char *over_budget, *too_deep; /* the reasons */
};

struct reason_table {
    const struct reason **sorted; /* by reason_table_sort */
    size_t count;
    /* Where cached refusals share REASON_NOINLINE with an attribute: the entry for the attribute. Else NULL.
     */
    const struct reason *attribute;
    /* Beside that, the entries for the other origins of such a refusal. */
    const struct reason *no_optimization, *banned_for_guess, *unknown_ban;
    /* What REASON_TOO_MANY_LOCALS means if they are the callee's own, or NULL. */
    const struct reason *too_many_own_locals;
    /* The value of FACT_OBSTACLE that a constant argument can remove, or NULL. */
    const struct reason *avoidable_obstacle;
    /* NULL if a force has no such limits. */
    struct inline_limits (*limits_of)(const inlay_table *script);
    /* The entry for a guarded call whose time is in a target that was not guessed, or NULL. */
    const struct reason *missed_guess;
    /* What REASON_TOO_LARGE means for a callee within the usual limit on its size, or NULL. */
    const struct reason *too_large_for_site;
    uint32_t usual_size_limit;
};

void reason_table_sort(struct reason_table *table);

/* The entry for a recorded reason, by binary search. NULL if there is none, or if `text` is NULL. */
const struct reason *reason_find(const struct reason_table *table, const char *text);

/* A kind's name in JSON, such as "too_large", and its heading in a list. */
const char *reason_kind_name(enum reason_kind kind);
const char *reason_kind_heading(enum reason_kind kind);

#endif
