#include "run/audit/coverage.h"

#include "base/memory.h"
#include "model/facts.h"
#include "model/source.h"

/* What became of one root of the script. */
struct root_use {
    bool is_compiled, is_optimised;
    bool is_disowned; /* the module, which knows its assembly for sure, says that it is not the program's */
};

/* Some roots of the script, of which the run must have met at least one. */
struct requirement {
    inlay_node first;
    bool is_met;
};

static void read_journal(const struct run *run, const struct journal_file *process, struct root_use *uses)
{
    uint32_t node_count = inlay_table_sizes(run->request.script).nodes;
    struct journal_entry it;
    for (size_t position = 0; journal_next(process, &position, &it);) {
        if (it.event.kind < METHOD_OPTIMISED || it.event.node >= node_count)
            continue;
        struct root_use *use = &uses[it.event.node];
        use->is_compiled = true;
        use->is_optimised |= it.event.kind == METHOD_OPTIMISED;
        use->is_disowned = run->request.host->knows_own_methods && !(it.event.flags & METHOD_IS_OWN);
    }
}

static enum root_owner owner_of(const struct host *host, const inlay_table *table, inlay_node root)
{
    struct root_origin origin = {inlay_node_entry(table, root), node_assembly(table, root),
                                 source_of_definition(table, root).file};
    return host->dialect->root_owner ? host->dialect->root_owner(&origin) : ROOT_OF_PROGRAM;
}

/* A build may compile only some of its files, so there a missing entry point counts only if another came. */
static bool must_reach_entry_point(const struct run *run)
{
    const inlay_table *recording = run->shared_recording;
    if (!recording)
        return true;
    for (inlay_node root = inlay_node_child(recording, INLAY_SCRIPT); root;
         root = inlay_node_next(recording, root))
        if (owner_of(run->request.host, recording, root) == ROOT_IS_ENTRY_POINT)
            return true;
    return false;
}

static void require(struct requirement *requirement, inlay_node root, bool is_met)
{
    if (!requirement->first)
        requirement->first = root;
    requirement->is_met |= is_met;
}

struct coverage coverage_of(const struct run *run)
{
    const inlay_table *script = run->request.script;
    struct root_use *uses = memory_zeroed(inlay_table_sizes(script).nodes, sizeof *uses);
    for (size_t i = 0; i < run->journals.count; i++)
        read_journal(run, &run->journals.processes[i], uses);

    struct requirement by_gap[GAP_ALL_UNOPTIMISED + 1] = {0};
    for (inlay_node root = inlay_node_child(script, INLAY_SCRIPT); root;
         root = inlay_node_next(script, root)) {
        const struct root_use *use = &uses[root];
        enum root_owner owner =
            use->is_disowned ? ROOT_OF_LIBRARY : owner_of(run->request.host, script, root);
        bool lists_calls = inlay_node_child(script, root) != INLAY_NONE;
        if (owner == ROOT_IS_ENTRY_POINT)
            require(&by_gap[GAP_ENTRY_POINT], root, use->is_compiled);
        if (owner != ROOT_OF_LIBRARY)
            require(&by_gap[GAP_OWN_UNCOMPILED], root, use->is_compiled);
        if (owner != ROOT_OF_LIBRARY && lists_calls)
            require(&by_gap[GAP_OWN_UNOPTIMISED], root, use->is_optimised);
        if (lists_calls)
            require(&by_gap[GAP_ALL_UNOPTIMISED], root, use->is_optimised);
    }
    free(uses);
    by_gap[GAP_ENTRY_POINT].is_met |= !must_reach_entry_point(run);
    for (enum coverage_gap gap = GAP_ENTRY_POINT; gap <= GAP_ALL_UNOPTIMISED; gap++)
        if (by_gap[gap].first && !by_gap[gap].is_met)
            return (struct coverage){gap, by_gap[gap].first};
    return (struct coverage){GAP_NONE, INLAY_NONE};
}
