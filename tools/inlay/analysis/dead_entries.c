#include "analysis/dead_entries.h"

#include <string.h>

#include "base/keyed.h"
#include "base/memory.h"
#include "model/names/names.h"
#include "model/tree.h"

/* No real call is here, so asking for it finds the entries that stand for any offset. */
#define UNUSED_OFFSET (INLAY_UNKNOWN_OFFSET - 1)

/* A call as a person tells it. A recorded failure has no hash, and its name no signature. */
struct named_site {
    inlay_node parent;
    uint32_t offset;
    const char *name;
};

/* The search for entries that have no identity, or lose to a duplicate which says something else. */
struct search {
    const inlay_table *table;
    uint64_t *digests;           /* for each node, of all that is inlined below it */
    struct named_site *failures; /* those with an id, sorted */
    size_t failure_count;
    struct dead_entries found;
};

/* Children follow their parents, so one backward pass does it. The sum ignores the order of siblings. */
static uint64_t *digests_of(const inlay_table *table)
{
    uint32_t nodes = inlay_table_sizes(table).nodes;
    uint64_t *digests = memory_zeroed(nodes, sizeof *digests);
    for (inlay_node node = nodes - 1; node != INLAY_SCRIPT; node--) {
        inlay_entry entry = inlay_node_entry(table, node);
        uint64_t digest = key_with(digests[node], (uint64_t)entry.method.token << 32 | entry.method.hash);
        if (!(entry.flags & INLAY_FAILED))
            digests[inlay_node_parent(table, node)] +=
                key_with(key_with(digest, entry.method.id), entry.offset);
    }
    return digests;
}

static int compare_sites(const void *left, const void *right)
{
    const struct named_site *a = left, *b = right;
    if (a->parent != b->parent)
        return a->parent < b->parent ? -1 : 1;
    if (a->offset != b->offset)
        return a->offset < b->offset ? -1 : 1;
    size_t a_size = name_stem_size(a->name), b_size = name_stem_size(b->name);
    if (a_size != b_size)
        return a_size < b_size ? -1 : 1;
    return memcmp(a->name, b->name, a_size);
}

static void list_failures(struct search *search)
{
    uint32_t nodes = inlay_table_sizes(search->table).nodes;
    search->failures = memory_zeroed(nodes, sizeof *search->failures);
    for (inlay_node node = 1; node < nodes; node++) {
        inlay_entry entry = inlay_node_entry(search->table, node);
        if ((entry.flags & (INLAY_FAILED | INLAY_ANY_OFFSET)) == INLAY_FAILED && entry.method.id &&
            entry.name)
            search->failures[search->failure_count++] =
                (struct named_site){inlay_node_parent(search->table, node), entry.offset, entry.name};
    }
    qsort(search->failures, search->failure_count, sizeof *search->failures, compare_sites);
}

/* An inline typed in beside its recorded failure is found when asked for by name, but a host knows the id. */
static bool yields_to_failure(const struct search *search, inlay_node node)
{
    inlay_entry entry = inlay_node_entry(search->table, node);
    struct named_site site = {inlay_node_parent(search->table, node), entry.offset, entry.name};
    return !(entry.flags & (INLAY_FAILED | INLAY_ANY_OFFSET)) && !entry.method.id && entry.name &&
           bsearch(&site, search->failures, search->failure_count, sizeof site, compare_sites);
}

static inlay_context find_entry(inlay_context parent, const inlay_entry *call)
{
    return inlay_find(parent, call->method, call->flags & INLAY_ANY_OFFSET ? UNUSED_OFFSET : call->offset);
}

/* Whether the winner inlines a call that the loser lists as a failure. */
static bool overrules_a_failure(const inlay_table *table, inlay_node loser, inlay_context winner)
{
    for (inlay_node call = inlay_node_child(table, loser); call; call = inlay_node_next(table, call)) {
        inlay_entry entry = inlay_node_entry(table, call);
        if (find_entry(winner, &entry).verdict == INLAY_INLINE)
            return true;
    }
    return false;
}

/* What is lost because the engine never finds this entry, or NULL if nothing is. */
static const char *loss(const struct search *search, inlay_node loser, inlay_context winner)
{
    bool failed = inlay_node_entry(search->table, loser).flags & INLAY_FAILED;
    if (inlay_node_entry(search->table, inlay_node_parent(search->table, loser)).flags & INLAY_FAILED)
        return failed ? NULL : "is inside a call that is not inlined, so it is never replayed";
    /* A replay tells a guard's target from its fallback. */
    if (winner.verdict != INLAY_UNLISTED &&
        (inlay_node_entry(search->table, loser).flags ^
         inlay_node_entry(search->table, inlay_context_node(winner)).flags) &
            INLAY_GUARDED)
        return NULL;
    if (winner.verdict == INLAY_UNLISTED)
        return failed ? NULL : "has no token, hash or id, so it is never replayed";
    if (failed && winner.verdict == INLAY_INLINE)
        return "is listed as both inlined and not; the inline wins";
    if (!failed && winner.verdict == INLAY_NOINLINE)
        return "is listed as both inlined and not; the failure wins";
    if (failed || search->digests[loser] == search->digests[inlay_context_node(winner)])
        return NULL;
    if (tree_lists_an_inline(search->table, loser))
        return "is listed again with other inlines, which are never replayed";
    /* A record with no inlines, such as one of tier 0, has none to lose. */
    return overrules_a_failure(search->table, loser, winner)
               ? "is listed again with a failed call that its first entry inlines; the inline wins"
               : NULL;
}

static void note(struct search *search, inlay_node node, const char *cause)
{
    struct dead_entries *found = &search->found;
    if (!cause)
        return;
    found->items = memory_grow(found->items, found->count, &found->capacity, sizeof *found->items);
    found->items[found->count++] = (struct dead_entry){node, cause};
}

/* `found` is what the engine answers when asked for `node`. */
static void search_below(struct search *search, inlay_node node, inlay_context found)
{
    if (inlay_context_node(found) != node) {
        note(search, node, loss(search, node, found));
        return;
    }
    if (yields_to_failure(search, node))
        note(search, node, "is also listed as a failure with an id, which wins; edit that entry instead");
    const inlay_table *table = search->table;
    for (inlay_node call = inlay_node_child(table, node); call; call = inlay_node_next(table, call)) {
        inlay_entry entry = inlay_node_entry(table, call);
        search_below(search, call, find_entry(found, &entry));
    }
}

struct dead_entries dead_entries_find(inlay_engine *engine)
{
    inlay_context pin = inlay_begin(engine, (inlay_method){0}, 0);
    const inlay_table *table = inlay_context_table(pin);

    struct search search = {.table = table, .digests = digests_of(table)};
    list_failures(&search);
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root)) {
        inlay_entry entry = inlay_node_entry(table, root);
        inlay_context found = inlay_begin(engine, entry.method, entry.variant);
        search_below(&search, root, found);
        inlay_end(found);
    }
    free(search.digests);
    free(search.failures);
    inlay_end(pin);
    return search.found;
}
