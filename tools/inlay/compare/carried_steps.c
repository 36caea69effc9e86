#include "compare/carried_steps.h"

#include <string.h>

#include "base/memory.h"
#include "model/rules/rule_matches.h"
#include "model/rules/rules.h"

/* By row: whether it is an inlined call above one that the rule selected. The caller frees the array. */
static bool *rows_on_paths(struct alignment *scripts, const inlay_rule *old)
{
    bool *is_on_path = memory_zeroed(scripts->count, sizeof *is_on_path);
    for (uint32_t row = 1; row < scripts->count; row++) {
        inlay_node call = scripts->rows[row].pair.node[OLD];
        if (!call || !rule_selects(&scripts->scripts.side[OLD], call, old))
            continue;
        for (uint32_t above = scripts->rows[row].parent; scripts->rows[above].depth;
             above = scripts->rows[above].parent)
            is_on_path[above] = true;
    }
    return is_on_path;
}

/* Every call that the step chose must have moved to the same offset. */
static enum rule_fate carry_offset(struct alignment *scripts, const bool *is_on_path, const char *pattern,
                                   inlay_step *step)
{
    enum rule_fate fate = RULE_WITHOUT_EVIDENCE;
    uint32_t old_offset = step->offset;
    for (uint32_t row = 1; row < scripts->count; row++) {
        const struct pair *pair = &scripts->rows[row].pair;
        if (!is_on_path[row] || alignment_entry(scripts, row, OLD).offset != old_offset ||
            !node_matches(&scripts->scripts.side[OLD], pair->node[OLD], pattern))
            continue;
        inlay_entry call = alignment_entry(scripts, row, NEW);
        if (!pair->node[NEW] || pair->kind != PAIR_SURE || call.flags & INLAY_ANY_OFFSET) {
            fate = fate == RULE_CARRIED ? fate : RULE_LOST;
            continue;
        }
        if (fate == RULE_CARRIED && call.offset != step->offset)
            return RULE_AMBIGUOUS;
        step->offset = call.offset;
        fate = RULE_CARRIED;
    }
    return fate;
}

enum rule_fate steps_carry(struct pattern_carrier *carrier, const inlay_rule *old, char **carried)
{
    LOCAL_STRINGS(strings);
    struct via_builder via = {0};
    enum rule_fate worst = RULE_CARRIED;
    bool *is_on_path = NULL;
    for (const char *rest = old->via; rest;) {
        inlay_step step;
        rest = inlay_via_step(rest, &step);
        const char *pattern = strings_format(strings, "%.*s", (int)step.pattern_size, step.pattern);
        char *new_pattern = NULL;
        enum rule_fate fate = pattern_carry(carrier, pattern, &new_pattern);
        if (step.has_offset && !is_on_path)
            is_on_path = rows_on_paths(carrier->scripts, old);
        if (step.has_offset && fate <= RULE_UNUSED)
            fate = carry_offset(carrier->scripts, is_on_path, pattern, &step);
        worst = fate > worst ? fate : worst;
        step.pattern = strings_keep(strings, new_pattern);
        step.pattern_size = strlen(new_pattern);
        via_append(&via, &step);
    }
    free(is_on_path);
    *carried = via_finish(&via);
    return worst;
}
