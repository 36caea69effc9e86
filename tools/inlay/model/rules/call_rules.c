/*
 * A rule starts with every condition that is true of its call, and loses each that no *rival* needs. Rivals
 * are the other calls of the same name in the same root method. A method's pattern matches just the methods
 * that have its key, so the search compares keys and never matches text.
 */
#include "model/rules/call_rules.h"

#include <string.h>

#include "base/keyed.h"
#include "base/memory.h"
#include "model/origins.h"
#include "model/rules/rules.h"

/* Beyond these a rule keeps its whole path, so that the time for a whole script stays linear. */
enum { MAX_RIVALS = 500, MAX_SEARCHED_DEPTH = 40 };

struct call_facts {
    uint64_t name, method; /* keys of SCOPE_NAME and SCOPE_INSTANTIATION */
    uint64_t path;         /* the same for the same call in each compilation */
    inlay_node parent, root;
    uint32_t offset, depth; /* a root's depth is 0 */
    bool has_offset, is_guarded;
};

/* What a rule says of the call, or of one of the inlined calls that it is in. */
struct level {
    inlay_node node;
    bool is_named, is_one_method, has_offset, has_guard;
};

struct draft {
    struct rule_maker *maker;
    struct level *levels; /* the outermost first, and the call last */
    uint32_t depth;
    bool has_depth;
    inlay_node rivals[MAX_RIVALS];
    size_t rival_count;
};

/* ---- The index ---- */

static struct call_facts facts_of(struct rule_maker *maker, inlay_node node)
{
    const inlay_table *table = maker->patterns.script->table;
    inlay_node parent = inlay_node_parent(table, node);
    if (parent == INLAY_SCRIPT)
        return (struct call_facts){.path = exact_pattern_key(&maker->patterns, node, SCOPE_ROOT),
                                   .root = node};
    inlay_entry entry = inlay_node_entry(table, node);
    struct call_facts facts = {
        .name = exact_pattern_key(&maker->patterns, node, SCOPE_NAME),
        .method = exact_pattern_key(&maker->patterns, node, SCOPE_INSTANTIATION),
        .parent = parent,
        .root = maker->facts[parent].root,
        .offset = entry.offset,
        .depth = maker->facts[parent].depth + 1,
        .has_offset = !(entry.flags & INLAY_ANY_OFFSET),
        .is_guarded = entry.flags & INLAY_GUARDED,
    };
    uint64_t place = (uint64_t)facts.offset << 2 | (uint64_t)facts.has_offset << 1 | facts.is_guarded;
    facts.path = key_with(key_with(maker->facts[parent].path, facts.method), place);
    return facts;
}

static uint64_t key_of_rivals(const struct rule_maker *maker, inlay_node call)
{
    return key_with(maker->facts[maker->facts[call].root].path, maker->facts[call].name);
}

static uint64_t key_of_place(const struct rule_maker *maker, inlay_node call)
{
    return key_with(maker->facts[call].path, maker->facts[call].root);
}

static void build(struct rule_maker *maker)
{
    uint32_t count = inlay_table_sizes(maker->patterns.script->table).nodes;
    maker->facts = memory_zeroed(count, sizeof *maker->facts);
    maker->calls = memory_zeroed(count, sizeof *maker->calls);
    maker->places = memory_zeroed(count, sizeof *maker->places);
    for (inlay_node node = 1; node < count; node++) {
        maker->facts[node] = facts_of(maker, node);
        if (!maker->facts[node].depth)
            continue;
        maker->calls[maker->call_count] = (struct keyed){key_of_rivals(maker, node), node};
        maker->places[maker->call_count++] = (struct keyed){key_of_place(maker, node), node};
    }
    keyed_sort(maker->calls, maker->call_count);
    keyed_sort(maker->places, maker->call_count);
}

/* Whether its own compilation has another call with the same path, as at unknown offsets. */
static bool has_twin(const struct rule_maker *maker, inlay_node call)
{
    uint64_t key = key_of_place(maker, call);
    size_t next = keyed_find(maker->places, maker->call_count, key) + 1;
    return next < maker->call_count && maker->places[next].key == key;
}

/* ---- The search ---- */

static bool level_matches(const struct draft *draft, const struct level *level,
                          const struct call_facts *other)
{
    const struct call_facts *own = &draft->maker->facts[level->node];
    return other->name == own->name && (!level->is_one_method || other->method == own->method) &&
           (!level->has_offset || (other->has_offset && other->offset == own->offset)) &&
           (!level->has_guard || other->is_guarded == own->is_guarded);
}

/* As the library matches a rule. */
static bool selects(const struct draft *draft, inlay_node call)
{
    const struct call_facts *facts = draft->maker->facts, *other = &facts[call];
    if ((draft->has_depth && other->depth != draft->depth) ||
        !level_matches(draft, &draft->levels[draft->depth - 1], other))
        return false;
    for (uint32_t i = draft->depth - 1; i-- > 0;) {
        if (!draft->levels[i].is_named)
            continue;
        do
            other = &facts[other->parent];
        while (other->depth && !level_matches(draft, &draft->levels[i], other));
        if (!other->depth)
            return false;
    }
    return true;
}

/* Returns false if there are too many. Clears `*is_exact` if even the whole path selects one of them. */
static bool find_rivals(struct draft *draft, inlay_node call, bool *is_exact)
{
    const struct rule_maker *maker = draft->maker;
    uint64_t key = key_of_rivals(maker, call);
    size_t first = keyed_find(maker->calls, maker->call_count, key);
    size_t end = keyed_find(maker->calls, maker->call_count, key + 1);
    if (end - first > MAX_RIVALS || (end - first > 1 && draft->depth > MAX_SEARCHED_DEPTH))
        return false;
    for (size_t at = first; at < end; at++) {
        inlay_node other = maker->calls[at].index;
        if (maker->facts[other].path == maker->facts[call].path)
            continue;
        if (selects(draft, other))
            *is_exact = false;
        else
            draft->rivals[draft->rival_count++] = other;
    }
    return true;
}

static void drop_if_needless(struct draft *draft, bool *condition)
{
    if (!*condition)
        return;
    *condition = false;
    for (size_t i = 0; i < draft->rival_count && !*condition; i++)
        *condition = selects(draft, draft->rivals[i]);
}

static struct exact_pattern pattern_of(const struct draft *draft, const struct level *level)
{
    return exact_pattern(&draft->maker->patterns, level->node,
                         level->is_one_method ? SCOPE_INSTANTIATION : SCOPE_NAME, SHORTEST);
}

/* What a rebuild changes most easily goes first, and outer calls go before inner ones. */
static void shorten(struct draft *draft, bool keeps_depth)
{
    struct level *first = draft->levels, *end = first + draft->depth;
    for (struct level *level = first; level < end; level++)
        drop_if_needless(draft, &level->has_guard);
    for (struct level *level = first; level < end && draft->rival_count; level++)
        if (pattern_of(draft, level).is_token)
            drop_if_needless(draft, &level->is_one_method);
    for (struct level *level = first; level < end; level++)
        drop_if_needless(draft, &level->has_offset);
    for (struct level *level = first; level < end; level++)
        drop_if_needless(draft, &level->is_one_method);
    if (!keeps_depth)
        drop_if_needless(draft, &draft->has_depth);
    for (struct level *level = first; level < end - 1; level++)
        drop_if_needless(draft, &level->is_named);
}

/* ---- The rule ---- */

static void describe_fully(struct draft *draft, inlay_node call)
{
    const struct call_facts *facts = draft->maker->facts;
    draft->depth = facts[call].depth;
    draft->has_depth = true;
    draft->rival_count = 0;
    draft->levels = memory_zeroed(draft->depth, sizeof *draft->levels);
    for (inlay_node node = call; facts[node].depth; node = facts[node].parent) {
        struct exact_pattern one =
            exact_pattern(&draft->maker->patterns, node, SCOPE_INSTANTIATION, SHORTEST);
        draft->levels[facts[node].depth - 1] =
            (struct level){node, one.text, one.is_alone, facts[node].has_offset, true};
    }
}

static uint32_t guard_of(const struct draft *draft, const struct level *level)
{
    if (!level->has_guard)
        return INLAY_GUARDED_OR_NOT;
    return draft->maker->facts[level->node].is_guarded ? INLAY_ONLY_GUARDED : INLAY_ONLY_UNGUARDED;
}

static const char *via_of(struct strings *strings, const struct draft *draft)
{
    struct via_builder via = {0};
    for (const struct level *level = draft->levels; level < draft->levels + draft->depth - 1; level++) {
        const char *pattern = level->is_named ? pattern_of(draft, level).text : NULL;
        if (pattern)
            via_append(&via, &(inlay_step){.pattern = pattern,
                                           .pattern_size = strlen(pattern),
                                           .offset = draft->maker->facts[level->node].offset,
                                           .has_offset = level->has_offset,
                                           .guard = guard_of(draft, level)});
    }
    return strings_keep(strings, via_finish(&via));
}

struct call_rule call_rule(struct strings *strings, struct rule_maker *maker, inlay_node call)
{
    if (!maker->facts)
        build(maker);
    /* A rule can only act where the decision is made. */
    call = method_original(maker->patterns.script, call);
    struct exact_pattern root =
        exact_pattern(&maker->patterns, maker->facts[call].root, SCOPE_ROOT, SHORTEST);
    struct draft draft;
    draft.maker = maker;
    describe_fully(&draft, call);
    bool is_exact = root.is_alone && !has_twin(maker, call);
    /* A force reveals calls that the script lacks, and an overload often calls another. */
    bool is_refused = inlay_node_entry(maker->patterns.script->table, call).flags & INLAY_FAILED;
    if (find_rivals(&draft, call, &is_exact))
        shorten(&draft, is_refused);

    const struct level *own = &draft.levels[draft.depth - 1];
    for (const struct level *level = draft.levels; level <= own; level++)
        is_exact = is_exact && (!level->is_named || pattern_of(&draft, level).is_alone);
    inlay_rule rule = {
        .callee = root.text ? pattern_of(&draft, own).text : NULL,
        .root = root.text,
        .offset = own->has_offset ? maker->facts[call].offset : 0,
        .has_offset = own->has_offset,
        .via = via_of(strings, &draft),
        .depth = draft.has_depth ? draft.depth : 0,
        .guard = guard_of(&draft, own),
    };
    free(draft.levels);
    return (struct call_rule){rule, is_exact && rule.callee};
}

void rule_maker_free(struct rule_maker *maker)
{
    pattern_maker_free(&maker->patterns);
    free(maker->facts);
    free(maker->calls);
    free(maker->places);
}
