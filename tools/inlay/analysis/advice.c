#include "analysis/advice.h"

#include "base/memory.h"
#include "base/text.h"
#include "model/names.h"

/* It leaves the signature out, which the module could match only by loading the types of every namesake. */
static char *pattern_for(struct method_index *script, inlay_node node)
{
    const char *name = method_entry(script, node).name;
    return name ? text_format("%.*s", (int)name_stem_size(name), name) : NULL;
}

struct advice advice_for(struct method_index *script, const struct refusal *refusal)
{
    if (refusal->is_long_running)
        return (struct advice){
            .change = "Inlining would save next to nothing, because the time is in the callee's own loops."};
    const struct cause *cause = &refusal->cause;
    struct advice advice = {.change = cause->known ? cause->known->cure : NULL};
    if (cause->kind == REASON_BUDGET && cause->spender_count) {
        /* Compiled alone, the largest inline gets a budget of its own. */
        advice.verdict = INLAY_NOINLINE;
        advice.callee = pattern_for(script, cause->spenders[0].example);
        advice.root = pattern_for(script, refusal->sites->root);
    } else if (cause->force == FORCE_HELPS || cause->force == FORCE_MAY_HELP) {
        advice.verdict = INLAY_INLINE;
        advice.callee = pattern_for(script, refusal->sites->call);
    }
    return advice;
}

void advice_free(struct advice *advice)
{
    free(advice->callee);
    free(advice->root);
}
