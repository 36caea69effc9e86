#include "model/nested.h"

#include <inttypes.h>
#include <string.h>

#include "base/keyed.h"
#include "base/memory.h"
#include "base/message.h"
#include "base/sorted.h"
#include "dialects/dialect.h"
#include "model/bottom_up_facts.h"
#include "model/tree.h"

/* Each level of callees can double a tree. Real programs grow about threefold. */
enum { GROWTH_LIMIT = 50, LEAST_NODE_LIMIT = 1000000 };

/* The roots that an inline's callee was finished in: in the same step of the build, and before the link. */
enum { SAME_STEP, BEFORE_LINK, BODIES };

struct nester {
    const inlay_table *table;
    struct keyed *roots; /* each under several keys */
    size_t root_count, root_capacity;
    /* By node: */
    inlay_node (*bodies)[BODIES];
    bool *is_open; /* it is a root whose inlines are being copied */

    struct builder builder;
    uint64_t nodes, node_limit;
    bool is_too_deep;
    bool is_relinked; /* the root that is being copied */
};

/* ---- Finding a callee's roots ---- */

enum key_kind { BY_ID, BY_NAME, LINKED_BY_UNIT, LINKED_BY_ID, LINKED_BY_LINE, LINKED_BY_NAME };

static uint64_t key_of_kind(enum key_kind kind, uint64_t method, uint64_t place)
{
    return key_with(key_with(key_with(0, kind), method), place);
}

/* A table stores equal strings once. */
static uint64_t unit_of(const inlay_table *table, inlay_node root)
{
    return (uintptr_t)node_assembly(table, root);
}

static uint64_t step_of(const inlay_table *table, inlay_node root)
{
    return key_with(unit_of(table, root), fact_holds(table, root, FACT_DURING_LINK));
}

/* The linker makes most functions static, which changes their ids. So these are the likeliest first. */
static void linked_keys(const inlay_table *table, inlay_node node, uint64_t id, uint64_t keys[4])
{
    uint32_t name = inlay_node_entry(table, node).method.hash, line = 0;
    fact_number(table, node, FACT_FIRST_LINE, &line);
    keys[0] = key_of_kind(LINKED_BY_ID, name, id);
    keys[1] = key_of_kind(LINKED_BY_UNIT, name, unit_of(table, node));
    keys[2] = key_of_kind(LINKED_BY_LINE, name, line);
    keys[3] = key_of_kind(LINKED_BY_NAME, name, 0);
}

static void add_key(struct nester *nester, uint64_t key, inlay_node root)
{
    nester->roots =
        memory_grow(nester->roots, nester->root_count, &nester->root_capacity, sizeof *nester->roots);
    nester->roots[nester->root_count++] = (struct keyed){key, root};
}

static void index_roots(struct nester *nester)
{
    const inlay_table *table = nester->table;
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root)) {
        uint64_t id = fact_callee_id(table, root), keys[4];
        uint32_t name = inlay_node_entry(table, root).method.hash;
        /* Release 1.1.0 did not record the id. */
        add_key(nester, key_of_kind(id ? BY_ID : BY_NAME, id ? id : name, step_of(table, root)), root);
        linked_keys(table, root, id, keys);
        for (size_t i = 0; i < COUNT_OF(keys) && fact_holds(table, root, FACT_BEFORE_LINK); i++)
            add_key(nester, keys[i], root);
    }
    keyed_sort(nester->roots, nester->root_count);
}

/* Where a file was compiled several times, the nearest root is from the same compilation. */
static inlay_node nearest_root(const struct nester *nester, uint64_t key, inlay_node near)
{
    size_t first = keyed_find(nester->roots, nester->root_count, key);
    size_t end = keyed_find(nester->roots, nester->root_count, key + 1);
    size_t low = FIRST_AT_LEAST(nester->roots, first, end, index, near);
    inlay_node before = low > first ? nester->roots[low - 1].index : INLAY_NONE;
    inlay_node after = low < end ? nester->roots[low].index : INLAY_NONE;
    return !after || (before && near - before <= after - near) ? before : after;
}

static void find_bodies(struct nester *nester, inlay_node root, inlay_node call)
{
    const inlay_table *table = nester->table;
    inlay_method callee = inlay_node_entry(table, call).method;
    inlay_node *bodies = nester->bodies[call];
    uint64_t step = step_of(table, root), keys[4];
    bodies[SAME_STEP] = nearest_root(nester, key_of_kind(BY_ID, callee.id, step), root);
    if (!bodies[SAME_STEP] && callee.hash)
        bodies[SAME_STEP] = nearest_root(nester, key_of_kind(BY_NAME, callee.hash, step), root);
    if (!fact_holds(table, root, FACT_DURING_LINK))
        return;
    linked_keys(table, call, callee.id, keys);
    for (size_t i = 0; i < COUNT_OF(keys) && !bodies[BEFORE_LINK]; i++)
        bodies[BEFORE_LINK] = nearest_root(nester, keys[i], root);
}

static bool is_inline(const inlay_table *table, inlay_node call)
{
    return !(inlay_node_entry(table, call).flags & INLAY_FAILED);
}

static void find_all_bodies(struct nester *nester)
{
    const inlay_table *table = nester->table;
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root))
        for (inlay_node call = root; (call = tree_next(table, root, call, NULL));)
            if (is_inline(table, call))
                find_bodies(nester, root, call);
}

/* ---- Building the view ---- */

/* Whether an inline has this call of its callee's as its own, so that the callee had not inlined it by then.
 */
static bool decided_again(const inlay_table *table, inlay_node inlined, inlay_node call)
{
    inlay_entry wanted = inlay_node_entry(table, call);
    for (inlay_node own = inlay_node_child(table, inlined); own; own = inlay_node_next(table, own)) {
        inlay_entry entry = inlay_node_entry(table, own);
        if (entry.offset == wanted.offset && entry.method.id == wanted.method.id)
            return true;
    }
    return false;
}

static void add_call(struct nester *nester, inlay_node parent, inlay_node call, uint32_t depth, bool is_copy);

static void add_held_inlines(struct nester *nester, inlay_node copy, inlay_node inlined, uint32_t depth)
{
    const inlay_table *table = nester->table;
    for (int kind = BODIES; kind-- > 0;) {
        inlay_node body = nester->bodies[inlined][kind];
        if (!body || nester->is_open[body])
            continue;
        nester->is_open[body] = true;
        for (inlay_node call = inlay_node_child(table, body); call; call = inlay_node_next(table, call))
            if (is_inline(table, call) && (kind == BEFORE_LINK || !decided_again(table, inlined, call)))
                add_call(nester, copy, call, depth + 1, true);
        nester->is_open[body] = false;
    }
}

static void add_call(struct nester *nester, inlay_node parent, inlay_node call, uint32_t depth, bool is_copy)
{
    const inlay_table *table = nester->table;
    if (!is_inline(table, call) && (nester->is_relinked || fact_holds(table, call, FACT_REMOVED)))
        return;
    nester->is_too_deep |= depth > INLAY_MAX_DEPTH;
    if (nester->is_too_deep || ++nester->nodes > nester->node_limit)
        return;
    inlay_entry entry = inlay_node_entry(table, call);
    inlay_node copy = builder_copy_node(&nester->builder, parent, table, call, &entry);
    if (!is_inline(table, call) && !inlay_node_child(table, call))
        return;
    fact_build_number(&nester->builder, copy, is_copy ? FACT_COPY_OF : FACT_ORIGINAL, call);
    add_held_inlines(nester, copy, call, depth);
    for (inlay_node inner = inlay_node_child(table, call); inner; inner = inlay_node_next(table, inner))
        if (!is_copy || is_inline(table, inner))
            add_call(nester, copy, inner, depth + 1, is_copy);
}

static void add_roots(struct nester *nester)
{
    const inlay_table *table = nester->table;
    uint8_t *fates = nested_root_fates(table);
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root)) {
        inlay_entry entry = inlay_node_entry(table, root);
        inlay_node copy = builder_copy_node(&nester->builder, INLAY_SCRIPT, table, root, &entry);
        nester->is_relinked = fates[root] == ROOT_IS_RELINKED;
        nester->is_open[root] = true;
        for (inlay_node call = inlay_node_child(table, root); call; call = inlay_node_next(table, call))
            add_call(nester, copy, call, 1, false);
        nester->is_open[root] = false;
    }
    free(fates);
}

bool nested_view(inlay_table **view, const inlay_table *recording, inlay_error *error)
{
    *view = NULL;
    if (!dialect_of(recording)->works_bottom_up)
        return true;
    uint32_t count = inlay_table_sizes(recording).nodes;
    struct nester nester = {
        .table = recording,
        .roots = memory_zeroed(count, sizeof *nester.roots),
        .root_capacity = count,
        .bodies = memory_zeroed(count, sizeof *nester.bodies),
        .is_open = memory_zeroed(count, sizeof *nester.is_open),
        .node_limit = LEAST_NODE_LIMIT + (uint64_t)GROWTH_LIMIT * count,
    };
    index_roots(&nester);
    find_all_bodies(&nester);
    builder_begin_like(&nester.builder, recording);
    add_roots(&nester);
    if (nester.is_too_deep)
        describe_failure(error, "they are nested deeper than the limit of %d calls", INLAY_MAX_DEPTH);
    else if (nester.nodes > nester.node_limit)
        describe_failure(error, "they are more than the limit of %" PRIu64 " calls", nester.node_limit);
    else
        *view = builder_finish(&nester.builder, error);
    inlay_builder_free(nester.builder.library);
    free(nester.roots);
    free(nester.bodies);
    free(nester.is_open);
    return *view != NULL;
}

/* ---- What became of the roots ---- */

/* A unit with no kept root may be from release 1.1.0, or its compiler may have crashed. */
uint8_t *nested_root_fates(const inlay_table *table)
{
    uint32_t nodes = inlay_table_sizes(table).nodes;
    uint8_t *fates = memory_zeroed(nodes, sizeof *fates);
    if (!dialect_of(table)->works_bottom_up)
        return fates;
    struct keyed *finished = memory_zeroed(nodes, sizeof *finished);
    size_t count = 0;
    bool has_link = false;
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root)) {
        has_link |= fact_holds(table, root, FACT_DURING_LINK);
        if (fact_holds(table, root, FACT_KEPT))
            finished[count++] = (struct keyed){step_of(table, root), root};
    }
    keyed_sort(finished, count);
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root)) {
        size_t at = keyed_find(finished, count, step_of(table, root));
        if (has_link && fact_holds(table, root, FACT_BEFORE_LINK))
            fates[root] = ROOT_IS_RELINKED;
        else if (at < count && finished[at].key == step_of(table, root) &&
                 !fact_holds(table, root, FACT_KEPT))
            fates[root] = ROOT_IS_DISSOLVED;
    }
    free(finished);
    return fates;
}
