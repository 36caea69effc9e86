#include "run/audit/replay_verdict.h"

static size_t count_unused_patterns(const struct audit *audit, const inlay_table *script)
{
    size_t count = audit->unused_item_count;
    for (uint32_t i = 0; inlay_table_rule(script, i).callee; i++)
        count += !rule_is_used(&audit->rules[i]);
    return count;
}

struct replay_verdict replay_judge(const struct run *run, const inlay_table *script)
{
    if (!run->audited_script || run->lacks_results)
        return (struct replay_verdict){.faults = REPLAY_NO_RESULTS};
    const struct audit *audit = &run->audit;
    struct coverage coverage = coverage_of(run);
    struct replay_verdict verdict = {
        .differing_methods = audit->differing_methods,
        .unused_patterns = count_unused_patterns(audit, script),
        .gap = coverage.gap,
    };
    if (audit->listed_methods && !audit->matched_methods)
        verdict.faults |= REPLAY_NO_METHOD_MATCHED;
    if (audit->first_renumbered)
        verdict.faults |= REPLAY_OTHER_BUILD;
    if (verdict.differing_methods)
        verdict.faults |= REPLAY_TREES_DIFFER;
    if (verdict.unused_patterns)
        verdict.faults |= REPLAY_UNUSED_PATTERNS;
    if (coverage.gap != GAP_NONE) {
        verdict.faults |= REPLAY_NOT_COVERED;
        verdict.missed_root = inlay_node_entry(run->request.script, coverage.example);
    }
    return verdict;
}
