/*
 * Pairing roots takes two steps: which roots are the same method, and then which of that method's
 * compilations belong together. Each step tries keys from the strictest down, on what is still unpaired.
 */
#include "compare/pairing.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { VARIANT_KIND = (1 << INLAY_VARIANT_OSR_SHIFT) - 1 };

struct root {
    inlay_entry entry;
    struct name_keys name;
    uint64_t assembly; /* a hash of its name, or 0 */
    bool lists_calls;
    uint32_t first;  /* the first root of this method in its script, which stands for it in step one */
    uint32_t method; /* in that one: from 1, the same on both sides; 0 while unpaired */
};

struct roots {
    struct member *members;
    struct root *roots; /* by member */
    struct keyed *keys;
    size_t count;
    uint32_t methods;
    bool meanings_differ; /* of the word that name_keys calls ambiguous */
    bool only_final;
};

/* ---- Step one: methods ---- */

enum {
    BY_NAME = 1 << 0,
    BY_LOOSE_NAME = 1 << 1,
    BY_STEM = 1 << 2,
    BY_TOKEN = 1 << 3,
    BY_HASH = 1 << 4,
    BY_ID = 1 << 5,
    BY_IL_SIZE = 1 << 6,
    BY_OWN_NAME = 1 << 7,
    BY_ASSEMBLY = 1 << 8,
    IF_RENUMBERED = 1 << 9
};

static const unsigned method_passes[] = {
    BY_LOOSE_NAME | IF_RENUMBERED,
    BY_NAME | BY_TOKEN | BY_ID,
    BY_NAME | BY_TOKEN,
    BY_NAME | BY_ID,
    BY_NAME | BY_ASSEMBLY, /* an inline function of C++ is a root in each source file */
    BY_NAME,
    BY_LOOSE_NAME | BY_ASSEMBLY,
    BY_LOOSE_NAME,
    BY_LOOSE_NAME | BY_IL_SIZE,
    BY_STEM | BY_TOKEN,
    BY_STEM,
    BY_HASH | BY_TOKEN,
    BY_HASH,
    BY_ID,
    BY_OWN_NAME | BY_TOKEN, /* assemblies share tokens */
    BY_TOKEN,
};

/* 0 if the root does not know one of the fields, or may not be paired by them. */
static uint64_t key_by(const struct roots *all, const struct root *root, unsigned by)
{
    /* After a rebuild, another lambda may have the same name. */
    bool name_may_mislead = root->name.numbered || (all->meanings_differ && root->name.has_ambiguous_word);
    if ((by & BY_NAME) && !(by & BY_TOKEN) && name_may_mislead)
        return 0;

    const inlay_method *method = &root->entry.method;
    const uint64_t fields[] = {root->name.exact,    root->name.loose,  root->name.stem,
                               method->token,       method->hash,      method->id,
                               root->entry.il_size, root->name.method, root->assembly};
    uint64_t key = 0;
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (!(by & 1U << i))
            continue;
        if (!fields[i])
            return 0;
        key = key_with(key, fields[i]);
    }
    return key;
}

static bool conflict(uint64_t one, uint64_t other)
{
    return one && other && one != other;
}

/* Whether nothing that the key left out tells two roots apart. */
static bool may_pair(const struct root *old, const struct root *new, unsigned by)
{
    bool resized = conflict(old->entry.il_size, new->entry.il_size);
    if (by & BY_NAME)
        return !(old->name.numbered && resized);
    if (by & BY_LOOSE_NAME)
        return old->name.serial == new->name.serial || !resized;
    if (by & BY_STEM)
        return !old->name.loose || !new->name.loose;
    return !(old->name.stem && new->name.stem) && !conflict(old->entry.method.hash, new->entry.method.hash) &&
           ((by & (BY_HASH | BY_ID)) || (!conflict(old->entry.method.id, new->entry.method.id) &&
                                         !conflict(old->name.method, new->name.method)));
}

static struct root *root_at(const struct roots *all, const struct group *group, enum side side, size_t at)
{
    return &all->roots[group->side[side][at].index];
}

/* Namesakes keep their order in the source: that of the compiler's numbers, or else of their tokens. */
static void order_as_declared(const struct roots *all, struct keyed *keys, size_t count)
{
    for (size_t i = 0; i < count; i++)
        keys[i].key = all->roots[keys[i].index].entry.method.token;
    keyed_sort(keys, count);
    for (size_t i = 0; i < count; i++)
        keys[i].key = all->roots[keys[i].index].name.rank;
    keyed_sort(keys, count);
}

/*
 * As in a replay, an entry that gives only a name stands for every method of that name, and one without an id
 * for all that only an id tells apart: List<int> and a list of enums, say.
 */
static bool stands_for_all(const struct roots *all, const struct group *group, enum side side)
{
    inlay_method method = root_at(all, group, side, 0)->entry.method;
    if (group->count[side] != 1 || method.id)
        return false;
    uint32_t token = root_at(all, group, !side, 0)->entry.method.token;
    for (size_t i = 1; i < group->count[!side] && method.token; i++)
        if (root_at(all, group, !side, i)->entry.method.token != token)
            return false;
    return !method.token || group->count[!side] > 1;
}

/*
 * A new member moves each later lambda's number and token up by one, to those that its neighbour had. So a
 * whole group that looks like that is paired in order, before any name is believed.
 */
static bool is_renumbered(const struct roots *all, const struct group *group)
{
    bool moved = false;
    for (size_t i = 0; i < group->count[OLD]; i++) {
        const struct root *old = root_at(all, group, OLD, i);
        const struct root *new = root_at(all, group, NEW, i);
        if (old->name.serial != new->name.serial || conflict(old->entry.il_size, new->entry.il_size))
            return false;
        moved |= old->name.rank != new->name.rank;
    }
    return moved;
}

/*
 * The text trees of older compilers give no hash, and print the instantiations of a generic method alike. The
 * XML of the same run tells them apart by their hashes, but names them without their classes.
 */
static bool stands_for_instantiations(const struct roots *all, const struct group *group, enum side side)
{
    inlay_method method = root_at(all, group, side, 0)->entry.method;
    return group->count[side] == 1 && !method.hash && !method.id && !root_at(all, group, !side, 0)->name.stem;
}

static bool is_one_method(const struct roots *all, const struct group *group, unsigned by)
{
    if (by & BY_NAME)
        return stands_for_all(all, group, OLD) || stands_for_all(all, group, NEW);
    return (by & BY_OWN_NAME) &&
           (stands_for_instantiations(all, group, OLD) || stands_for_instantiations(all, group, NEW));
}

static void pair_namesakes(struct roots *all, const struct group *group, unsigned by)
{
    if (!group->count[OLD] || !group->count[NEW])
        return;
    if (is_one_method(all, group, by)) {
        all->methods++;
        for (enum side side = OLD; side < SIDES; side++)
            for (size_t i = 0; i < group->count[side]; i++)
                root_at(all, group, side, i)->method = all->methods;
        return;
    }
    if (group->count[OLD] != group->count[NEW])
        return;
    /* Methods that were not grouped by their names stay in the order in which they were compiled. */
    for (enum side side = OLD; side < SIDES && (by & (BY_NAME | BY_LOOSE_NAME | BY_STEM)); side++)
        order_as_declared(all, group->side[side], group->count[side]);
    if ((by & IF_RENUMBERED) && !is_renumbered(all, group))
        return;
    for (size_t i = 0; i < group->count[OLD]; i++) {
        struct root *old = root_at(all, group, OLD, i);
        struct root *new = root_at(all, group, NEW, i);
        if (may_pair(old, new, by))
            old->method = new->method = ++all->methods;
    }
}

static void pair_methods(struct roots *all, unsigned by)
{
    size_t count = 0;
    for (uint32_t i = 0; i < all->count; i++) {
        const struct root *root = &all->roots[i];
        uint64_t key = root->first == i && !root->method ? key_by(all, root, by) : 0;
        if (key)
            all->keys[count++] = (struct keyed){key, i};
    }
    keyed_sort(all->keys, count);
    for (size_t at = 0; at < count;) {
        struct group group = group_take(all->members, all->keys, count, &at);
        pair_namesakes(all, &group, by);
    }
}

static void find_first_compilations(struct roots *all)
{
    for (uint32_t i = 0; i < all->count; i++) {
        const struct root *root = &all->roots[i];
        all->keys[i] = (struct keyed){key_with(method_key(root->entry.method), root->name.exact), i};
    }
    keyed_sort(all->keys, all->count);
    for (size_t at = 0; at < all->count;) {
        struct group group = group_take(all->members, all->keys, all->count, &at);
        for (enum side side = OLD; side < SIDES; side++)
            for (size_t i = 0; i < group.count[side]; i++)
                root_at(all, &group, side, i)->first = group.side[side][0].index;
    }
}

/* ---- Step two: compilations ---- */

static struct member *member_at(const struct roots *all, const struct group *group, enum side side, size_t at)
{
    return &all->members[group->side[side][at].index];
}

static bool is_free(const struct member *member)
{
    return !member->partner && member->kind != PAIR_REPEAT;
}

static void pair_in_order(const struct roots *all, const struct group *group)
{
    for (size_t old = 0, new = 0; old < group->count[OLD] && new < group->count[NEW];) {
        if (!is_free(member_at(all, group, OLD, old)))
            old++;
        else if (!is_free(member_at(all, group, NEW, new)))
            new ++;
        else
            members_link(member_at(all, group, OLD, old), member_at(all, group, NEW, new), PAIR_SURE);
    }
}

/* If two tiered runs ended in different stages of tier 1, then one got further, and made other decisions. */
static void pair_across_stages(const struct roots *all, const struct group *group)
{
    uint32_t in_both =
        root_at(all, group, OLD, 0)->entry.variant & root_at(all, group, NEW, 0)->entry.variant;
    if (!all->only_final || !(in_both & INLAY_VARIANT_TIER1))
        pair_in_order(all, group);
}

/* The rest of a variant that has a pair are duplicates. */
static void mark_repeats(const struct roots *all, const struct group *group)
{
    /* Another id is another method, which one bare name on the other side may stand for too. */
    for (enum side side = OLD; side < SIDES; side++) {
        for (size_t i = 0; i < group->count[side]; i++) {
            struct member *member = member_at(all, group, side, i);
            if (is_free(member) && root_at(all, group, side, i)->first == root_at(all, group, side, 0)->first)
                member->kind = PAIR_REPEAT;
        }
    }
}

static bool has_no_variants(const struct roots *all, const struct group *group, enum side side)
{
    for (size_t i = 0; i < group->count[side]; i++)
        if (root_at(all, group, side, i)->entry.variant)
            return false;
    return true;
}

/* A compiler's own dump does not say which compilation a record is of, but has them in the order they happen.
 */
static void pair_as_compiled(const struct roots *all, const struct group *group)
{
    if (group->count[OLD] == group->count[NEW] &&
        (has_no_variants(all, group, OLD) || has_no_variants(all, group, NEW)))
        pair_in_order(all, group);
}

static void share_open_root(const struct roots *all, const struct group *group, enum side side)
{
    size_t open = 0;
    while (open < group->count[side] && root_at(all, group, side, open)->entry.variant)
        open++;
    if (open == group->count[side])
        return;
    struct member *shared = member_at(all, group, side, open);
    for (size_t i = 0; i < group->count[!side]; i++) {
        struct member *member = member_at(all, group, !side, i);
        const struct root *root = root_at(all, group, !side, i);
        /* Code that was not optimised made no decisions to compare. */
        bool unoptimised = (root->entry.variant & INLAY_VARIANT_TIER0) && !root->lists_calls;
        if (!is_free(member) || (unoptimised && root_at(all, group, side, open)->lists_calls))
            continue;
        member->partner = shared;
        if (!shared->partner)
            members_link(member, shared, PAIR_SURE);
    }
    for (size_t i = open + 1; i < group->count[side] && shared->partner; i++)
        if (is_free(member_at(all, group, side, i)) && !root_at(all, group, side, i)->entry.variant)
            member_at(all, group, side, i)->kind = PAIR_REPEAT;
}

/* The first root that stands for any variant is the partner of any number of others. */
static void share_open_roots(const struct roots *all, const struct group *group)
{
    share_open_root(all, group, OLD);
    share_open_root(all, group, NEW);
}

static const struct compilation_pass {
    void (*pair)(const struct roots *all, const struct group *group);
    uint32_t variant_bits; /* those that must agree */
    bool by_calls;         /* both list calls, or neither does */
} compilation_passes[] = {
    {pair_in_order, UINT32_MAX, true},
    {pair_in_order, UINT32_MAX, false},
    {mark_repeats, UINT32_MAX, false},
    {pair_in_order, VARIANT_KIND, false}, /* a rebuild moves the entries of on-stack replacement */
    {pair_as_compiled, 0, true},
    {share_open_roots, 0, true},
    {pair_in_order, INLAY_VARIANT_TIER0 | INLAY_VARIANT_OSR | INLAY_VARIANT_INSTRUMENTED, false},
    {pair_across_stages, INLAY_VARIANT_TIER0, false},
    {share_open_roots, 0, false},
};

static void pair_compilations(const struct roots *all, const struct compilation_pass *pass)
{
    bool *unsettled = memory_zeroed(all->methods + 1, sizeof *unsettled);
    for (uint32_t i = 0; i < all->count; i++)
        if (is_free(&all->members[i]))
            unsettled[all->roots[all->roots[i].first].method] = true;

    size_t count = 0;
    for (uint32_t i = 0; i < all->count; i++) {
        const struct root *root = &all->roots[i];
        uint64_t method = all->roots[root->first].method;
        uint64_t key = method << 33 | (uint64_t)(pass->by_calls && root->lists_calls) << 32 |
                       (root->entry.variant & pass->variant_bits);
        if (method && unsettled[method])
            all->keys[count++] = (struct keyed){key, i};
    }
    free(unsettled);
    keyed_sort(all->keys, count);
    for (size_t at = 0; at < count;) {
        struct group group = group_take(all->members, all->keys, count, &at);
        if (group.count[OLD] && group.count[NEW])
            pass->pair(all, &group);
    }
}

void pair_roots(struct script_pair *scripts, struct pairs *out)
{
    struct roots all = {.only_final = scripts->only_final};
    all.members = members_of(scripts, (inlay_node[SIDES]){INLAY_SCRIPT, INLAY_SCRIPT}, &all.count);
    all.roots = memory_zeroed(all.count, sizeof *all.roots);
    all.keys = memory_zeroed(all.count, sizeof *all.keys);
    bool has_older_meaning[SIDES] = {false, false};
    for (size_t i = 0; i < all.count; i++) {
        const struct member *member = &all.members[i];
        struct root *root = &all.roots[i];
        root->entry = inlay_node_entry(scripts->side[member->side].table, member->node);
        root->name = scripts->name_keys(root->entry.name);
        const char *assembly =
            inlay_node_value(scripts->side[member->side].table, member->node, INLAY_KEY_ASSEMBLY);
        root->assembly = assembly ? key_of_bytes(assembly, strlen(assembly)) : 0;
        root->lists_calls = inlay_node_child(scripts->side[member->side].table, member->node) != INLAY_NONE;
        has_older_meaning[member->side] |= root->name.shows_older_meaning;
    }
    all.meanings_differ = has_older_meaning[OLD] != has_older_meaning[NEW];

    find_first_compilations(&all);
    for (size_t i = 0; i < COUNT_OF(method_passes); i++)
        pair_methods(&all, method_passes[i]);
    for (size_t i = 0; i < COUNT_OF(compilation_passes); i++)
        pair_compilations(&all, &compilation_passes[i]);

    members_emit(all.members, all.count, out);
    free(all.keys);
    free(all.roots);
    free(all.members);
}
