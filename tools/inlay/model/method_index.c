#include "model/method_index.h"

#include <string.h>

#include "base/keyed.h"
#include "base/memory.h"
#include "model/facts.h"
#include "model/names/names.h"
#include "model/tree.h"

/* The nodes of one method that say the most about it. */
struct same_method {
    inlay_node body, name;
    uint32_t traits; /* a place in the index's traits, of which the first is empty */
};

uint64_t method_key(inlay_method method)
{
    /* A host that has ids may leave the hash out of some entries. */
    if (method.id)
        return key_with(method.id, method.token);
    return method.token || method.hash ? key_with(key_with(0, method.hash), method.token) : 0;
}

/* A root lists every call; an inline omits those that its constant arguments made dead. */
static int worth_as_body(const inlay_table *table, inlay_node node, const inlay_entry *entry)
{
    if (entry->flags & INLAY_FAILED)
        return 0;
    if (!inlay_node_child(table, node))
        return 1;
    return inlay_node_parent(table, node) == INLAY_SCRIPT ? 3 : 2;
}

static int worth_as_name(const char *name)
{
    return name_has_signature(name) ? 2 : name != NULL;
}

static struct same_method choose_nodes(const inlay_table *table, const struct keyed *nodes, size_t count)
{
    struct same_method best = {0};
    int best_body = 0, best_name = 0;
    for (size_t i = 0; i < count; i++) {
        inlay_entry entry = inlay_node_entry(table, nodes[i].index);
        int body = worth_as_body(table, nodes[i].index, &entry), name = worth_as_name(entry.name);
        if (body > best_body) {
            best.body = nodes[i].index;
            best_body = body;
        }
        if (name > best_name) {
            best.name = nodes[i].index;
            best_name = name;
        }
    }
    return best;
}

static bool is_noinline_mark(const char *reason)
{
    return reason && strcmp(reason, INLAY_REASON_NOINLINE) == 0;
}

/*
 * The compiler fetches a callee's body only after it has checked the attribute and the site, so a refusal
 * with no size is not one that can be cached. A compiler's own dumps have no ids, and often no sizes.
 */
static bool shows_no_attribute(const inlay_entry *call)
{
    return !is_noinline_mark(call->reason) && (call->il_size || !call->method.id);
}

static bool is_unprofitable(const char *reason)
{
    return reason && strcmp(reason, INLAY_REASON_UNPROFITABLE) == 0;
}

/* The last refusal before the first mark is the likeliest. Only a precompiler caches an unprofitable one. */
static bool is_likelier_cached(const char *reason, const char *earlier, bool is_after_mark)
{
    if (earlier && is_unprofitable(reason) != is_unprofitable(earlier))
        return is_unprofitable(earlier);
    return !earlier || !is_after_mark;
}

/* Recordings of 1.0.0 and dumps do not name the first refusal. Once one is cached, the runtime gives no
 * other. */
static void infer_cached_refusal(struct method_traits *traits, const inlay_table *table,
                                 const struct keyed *nodes, size_t count)
{
    bool is_marked = false;
    for (size_t i = 0; i < count; i++) {
        inlay_node call = nodes[i].index;
        inlay_entry entry = inlay_node_entry(table, call);
        is_marked |= is_noinline_mark(entry.reason);
        if (inlay_node_parent(table, call) == INLAY_SCRIPT || !shows_no_attribute(&entry))
            continue;
        if (entry.flags & INLAY_FAILED &&
            is_likelier_cached(entry.reason, traits->cached_reason, is_marked)) {
            traits->cached_reason = entry.reason;
            traits->cached_in = inlay_node_entry(table, tree_root(table, call)).name;
        }
    }
}

/* `nodes` are in the script's order. */
static struct method_traits traits_of(const inlay_table *table, const struct keyed *nodes, size_t count)
{
    struct method_traits traits = {0};
    for (size_t i = 0; i < count; i++) {
        inlay_entry entry = inlay_node_entry(table, nodes[i].index);
        if (!traits.il_size)
            traits.il_size = entry.il_size;
        traits.has_force_attribute |= (entry.flags & INLAY_FORCE_INLINE) != 0;
        if (!traits.modifiers)
            traits.modifiers = fact_modifiers(table, nodes[i].index);
        traits.lacks_noinline_attribute |=
            inlay_node_parent(table, nodes[i].index) != INLAY_SCRIPT && shows_no_attribute(&entry);
        if (traits.cached_in || !is_noinline_mark(entry.reason))
            continue;
        const char *first_reason = fact_text(table, nodes[i].index, FACT_FIRST_REASON);
        traits.cached_reason = first_reason ? first_reason : traits.cached_reason;
        traits.cached_in = fact_text(table, nodes[i].index, FACT_FIRST_ROOT);
        traits.cached_for =
            first_reason ? fact_text(table, nodes[i].index, FACT_FIRST_GUESS) : traits.cached_for;
    }
    traits.has_noinline_attribute = traits.modifiers & MODIFIER_NO_INLINING;
    /* Where the modifiers were read, so was any first refusal. */
    if (!traits.cached_reason && !traits.modifiers)
        infer_cached_refusal(&traits, table, nodes, count);
    return traits;
}

static void build(struct method_index *index)
{
    uint32_t count = inlay_table_sizes(index->table).nodes;
    struct keyed *nodes = memory_zeroed(count, sizeof *nodes);
    for (inlay_node node = 0; node < count; node++)
        nodes[node] = (struct keyed){method_key(inlay_node_entry(index->table, node).method), node};
    keyed_sort(nodes, count);

    index->by_node = memory_zeroed(count, sizeof *index->by_node);
    size_t methods = 1, capacity = 1;
    index->traits = memory_zeroed(capacity, sizeof *index->traits);
    for (size_t at = 0, length = 0; at < count; at += length) {
        length = keyed_run(nodes + at, count - at);
        if (!nodes[at].key)
            continue;
        struct same_method chosen = choose_nodes(index->table, nodes + at, length);
        index->traits = memory_grow(index->traits, methods, &capacity, sizeof *index->traits);
        index->traits[methods] = traits_of(index->table, nodes + at, length);
        chosen.traits = (uint32_t)methods++;
        for (size_t i = at; i < at + length; i++)
            index->by_node[nodes[i].index] = chosen;
    }
    free(nodes);
}

static struct same_method same_method_as(struct method_index *index, inlay_node node)
{
    if (!index->by_node)
        build(index);
    return index->by_node[node];
}

inlay_node method_body(struct method_index *index, inlay_node node)
{
    return same_method_as(index, node).body;
}

inlay_entry method_entry(struct method_index *index, inlay_node node)
{
    inlay_entry entry = inlay_node_entry(index->table, node);
    /* A token alone is shared by the methods of other modules. */
    if (name_has_signature(entry.name) || !(entry.method.id || entry.method.hash))
        return entry;
    inlay_entry named = inlay_node_entry(index->table, same_method_as(index, node).name);
    if (worth_as_name(named.name) > worth_as_name(entry.name)) {
        entry.name = named.name;
        entry.method.hash = named.method.hash;
    }
    return entry;
}

struct method_traits method_traits(struct method_index *index, inlay_node node)
{
    inlay_entry entry = inlay_node_entry(index->table, node);
    if (!entry.method.id && !entry.method.hash)
        return (struct method_traits){.il_size = entry.il_size,
                                      .modifiers = fact_modifiers(index->table, node),
                                      .has_noinline_attribute =
                                          fact_modifiers(index->table, node) & MODIFIER_NO_INLINING,
                                      .has_force_attribute = entry.flags & INLAY_FORCE_INLINE};
    uint32_t place = same_method_as(index, node).traits;
    return index->traits[place];
}

const char *method_cause(struct method_index *index, inlay_node call)
{
    const char *reason = inlay_node_entry(index->table, call).reason;
    const char *cached = is_noinline_mark(reason) ? method_traits(index, call).cached_reason : NULL;
    return cached ? cached : reason;
}

uint32_t method_il_size(struct method_index *index, inlay_node node)
{
    uint32_t own = inlay_node_entry(index->table, node).il_size;
    return own ? own : method_traits(index, node).il_size;
}

inlay_subject node_subject(struct method_index *index, inlay_node node)
{
    inlay_entry entry = method_entry(index, node);
    return (inlay_subject){
        .method = entry.method, .name = entry.name, .assembly = node_assembly(index->table, node)};
}

/* Finding the assembly takes longer than matching. */
bool node_matches(struct method_index *index, inlay_node node, const char *pattern)
{
    inlay_entry entry = method_entry(index, node);
    if (!strchr(pattern, '!'))
        return method_matches(&entry, pattern);
    inlay_subject subject = node_subject(index, node);
    return inlay_pattern_matches(&subject, pattern);
}

void method_index_free(struct method_index *index)
{
    free(index->by_node);
    free(index->traits);
    free(index->histories);
    free(index->origins);
    *index = (struct method_index){.table = index->table};
}
