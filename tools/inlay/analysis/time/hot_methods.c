#include "analysis/time/hot_methods.h"

#include <string.h>

#include "base/memory.h"
#include "model/builder.h"
#include "model/facts.h"

/* The script's named nodes, by a hash of their names. The caller frees them. */
static struct keyed *index_names(struct method_index *script, size_t *count)
{
    uint32_t nodes = inlay_table_sizes(script->table).nodes;
    struct keyed *names = memory_zeroed(nodes, sizeof *names);
    for (inlay_node node = 1; node < nodes; node++) {
        const char *name = method_entry(script, node).name;
        if (name)
            names[(*count)++] = (struct keyed){key_of_bytes(name, strlen(name)), node};
    }
    keyed_sort(names, *count);
    return names;
}

static void add_root(struct builder *builder, inlay_method method, const char *name, const char *assembly)
{
    inlay_entry entry = {.method = method, .name = name[0] ? name : NULL};
    entry.flags = method_key(method) ? 0 : INLAY_UNIDENTIFIED;
    inlay_node root = builder_add(builder, INLAY_SCRIPT, &entry);
    if (assembly && assembly[0])
        builder_set_attribute(builder, root, INLAY_KEY_ASSEMBLY, assembly);
}

/*
 * Filters work on scripts, so this makes one in which frame N is root N + 1. The script's own methods follow,
 * so that a method with no samples is not reported as misspelt.
 */
static inlay_table *table_of_frames(const struct time_tree *tree, struct method_index *script,
                                    inlay_error *error)
{
    size_t count = 0;
    struct keyed *names = index_names(script, &count);
    struct builder builder;
    builder_begin(&builder);
    for (size_t i = 0; i < tree->frame_count; i++) {
        const struct time_frame *frame = &tree->frames[i];
        uint64_t key = key_of_bytes(frame->name, strlen(frame->name));
        size_t at = keyed_find(names, count, key);
        bool is_listed = at < count && names[at].key == key;
        add_root(&builder, is_listed ? method_entry(script, names[at].index).method : (inlay_method){0},
                 frame->name, frame->assembly);
    }
    for (size_t at = 0; at < count; at += keyed_run(names + at, count - at)) {
        inlay_entry entry = method_entry(script, names[at].index);
        add_root(&builder, entry.method, entry.name, node_assembly(script->table, names[at].index));
    }
    free(names);
    return builder_finish(&builder, error);
}

/* Leaves `is_chosen` set only for the owners that have a frame which passes a filter of roots. */
static bool narrow_by_frames(const struct stacks *stacks, struct method_index *script,
                             const struct filter *filter, bool *is_chosen, struct notes *notes)
{
    if (filter_is_empty(filter))
        return true;
    inlay_error error;
    inlay_table *table = table_of_frames(&stacks->tree, script, &error);
    if (!table) {
        notes_add(notes, "cannot filter the recording's stacks: %s", error.message);
        return false;
    }
    struct method_index frames = {.table = table};
    struct selection selection = {0};
    bool matched = filter_select(filter, &frames, 1, &selection, notes);
    memset(is_chosen, 0, stacks->owners.count * sizeof *is_chosen);
    for (size_t i = 0; matched && i < stacks->tree.frame_count; i++)
        is_chosen[stacks->owners.of_frame[i]] |= selection.chosen[i + 1];
    selection_free(&selection);
    method_index_free(&frames);
    inlay_table_free(table);
    return matched;
}

/* The callees of the chosen calls, by key_of_overload. The caller frees them. */
static struct keyed *index_callees(struct method_index *script, const bool *chosen, size_t *count)
{
    uint32_t nodes = inlay_table_sizes(script->table).nodes;
    struct keyed *callees = memory_zeroed(nodes, sizeof *callees);
    for (inlay_node node = 1; node < nodes; node++) {
        const char *name = method_entry(script, node).name;
        if (name && chosen[node] && inlay_node_parent(script->table, node) != INLAY_SCRIPT)
            callees[(*count)++] = (struct keyed){key_of_overload(name), node};
    }
    keyed_sort(callees, *count);
    return callees;
}

static bool narrow_by_calls(const struct stacks *stacks, struct method_index *script,
                            const struct filter *filter, bool *is_chosen, struct notes *notes)
{
    struct selection selection;
    if (filter_is_empty(filter))
        return true;
    if (!filter_select(filter, script, 1, &selection, notes))
        return false;
    size_t count = 0;
    struct keyed *callees = index_callees(script, selection.chosen, &count);
    bool *is_called = memory_zeroed(stacks->owners.count, sizeof *is_called);
    for (size_t i = 0; i < stacks->tree.frame_count; i++) {
        uint64_t key = key_of_overload(stacks->tree.frames[i].name);
        size_t at = keyed_find(callees, count, key);
        is_called[stacks->owners.of_frame[i]] |= at < count && callees[at].key == key;
    }
    for (size_t i = 0; i < stacks->owners.count; i++)
        is_chosen[i] &= is_called[i];
    free(is_called);
    free(callees);
    selection_free(&selection);
    return true;
}

static void find_costly_compilations(struct hot_methods *hot)
{
    const inlay_table *table = hot->table;
    struct keyed *roots = NULL;
    size_t count = 0, capacity = 0;
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root)) {
        uint32_t microseconds = 0;
        if (!fact_number(table, root, FACT_COMPILE_MICROSECONDS, &microseconds))
            continue;
        roots = memory_grow(roots, count, &capacity, sizeof *roots);
        roots[count++] = (struct keyed){UINT32_MAX - microseconds, root};
    }
    keyed_sort(roots, count);
    for (size_t i = 0; i < count && i < COSTLY_COMPILATIONS; i++)
        hot->compilations[hot->compilation_count++] =
            (struct costly_compilation){roots[i].index, 1000 * (UINT32_MAX - roots[i].key)};
    free(roots);
}

static bool *all_true(size_t count)
{
    return memset(memory_zeroed(count, sizeof(bool)), true, count * sizeof(bool));
}

bool hot_methods_find(struct hot_methods *hot, struct method_index *script, const struct filter *filter,
                      struct notes *notes)
{
    *hot = (struct hot_methods){
        .table = script->table,
        .picks_methods = filter->methods.count > 0,
        .picks_callees = filter->callees.count || filter->reasons.count || filter->only_failed,
    };
    const struct stacks *stacks = &hot->stacks;
    stacks_load(&hot->stacks, script->table, filter, notes);
    find_costly_compilations(hot);
    hot->owners = tally_by_owner(stacks);
    hot->is_chosen = all_true(stacks->owners.count);
    hot->is_chosen_callee = all_true(stacks->owners.count);
    struct filter of_methods = {.methods = filter->methods, .assemblies = filter->assemblies};
    struct filter of_callees = {.methods = filter->callees};
    struct filter of_calls = {.reasons = filter->reasons, .only_failed = filter->only_failed};
    return narrow_by_frames(stacks, script, &of_methods, hot->is_chosen, notes) &&
           narrow_by_frames(stacks, script, &of_callees, hot->is_chosen_callee, notes) &&
           narrow_by_calls(stacks, script, &of_calls, hot->is_chosen_callee, notes);
}

void hot_methods_free(struct hot_methods *hot)
{
    free(hot->is_chosen);
    free(hot->is_chosen_callee);
    tallies_free(&hot->owners);
    stacks_free(&hot->stacks);
}

static bool is_listed(const struct hot_methods *hot, uint32_t owner)
{
    return hot->is_chosen[owner] && (hot->picks_methods || hot->is_chosen_callee[owner]);
}

static bool is_listed_callee(const struct hot_methods *hot, uint32_t owner)
{
    return hot->is_chosen_callee[owner];
}

static bool it_or_a_candidate(const struct hot_methods *hot, uint32_t node,
                              bool (*passes)(const struct hot_methods *, uint32_t owner))
{
    const struct stacks *stacks = &hot->stacks;
    if (stack_frame(stacks, node)->role != FRAME_SHARED)
        return passes(hot, stack_owner_number(stacks, node));
    for (uint32_t next = node + 1; next < stacks->nodes[node].end && stacks->nodes[next].is_candidate; next++)
        if (passes(hot, stack_owner_number(stacks, next)))
            return true;
    return false;
}

bool hot_methods_list(const struct hot_methods *hot, uint32_t node)
{
    return it_or_a_candidate(hot, node, is_listed);
}

bool hot_methods_list_callee(const struct hot_methods *hot, uint32_t node)
{
    return !hot->picks_callees || it_or_a_candidate(hot, node, is_listed_callee);
}

bool *hot_methods_stacks(const struct hot_methods *hot)
{
    const struct stacks *stacks = &hot->stacks;
    bool *has_method = memory_zeroed(stacks->count, sizeof(bool)),
         *passes = memory_zeroed(stacks->count, sizeof(bool));
    for (uint32_t node = 1; node < stacks->count; node++) {
        uint32_t parent = stacks->nodes[node].parent;
        has_method[node] = has_method[parent] || hot_methods_list(hot, node);
        passes[node] = passes[parent] || (has_method[node] && hot_methods_list_callee(hot, node));
    }
    free(has_method);
    return passes;
}
