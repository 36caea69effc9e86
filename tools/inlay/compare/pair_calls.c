/*
 * Pairing the calls of one method. Offsets move with every edit, and a compiler's own dump may have those of
 * statements, so a call is known as the n-th of its callee. That holds only while the number of such calls
 * does, and nothing shows that they have changed places.
 */
#include "compare/pairing.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "compare/callee_index.h"
#include "compare/moved_calls.h"

/* What may name a callee on both sides, best first. */
enum field { FIELD_STEM, FIELD_HASH, FIELD_TOKEN, FIELD_ID, FIELDS };

struct call {
    uint64_t fields[FIELDS];
    uint64_t overload; /* tells apart the callees with one key; 0 if not known */
    uint32_t offset;
    uint32_t place; /* the offset, or if that is unknown the last known one before it */
    uint32_t flags;
};

struct calls {
    struct member *members;
    struct call *calls; /* by member */
    size_t count;
    struct script_pair *scripts;
    struct call_marks **marks; /* by member; made when first needed */
    bool same_body;            /* the caller's body seems unchanged, so equal offsets mean something */
};

/* The entries for one call, or for all of a callee's on one side. */
struct entries {
    struct keyed *keys;
    size_t count;
};

static struct call *call_at(const struct calls *all, struct entries entries, size_t at)
{
    return &all->calls[entries.keys[at].index];
}

static struct member *member_at(const struct calls *all, struct entries entries, size_t at)
{
    return &all->members[entries.keys[at].index];
}

static bool is_inline(const struct call *call)
{
    return !(call->flags & INLAY_FAILED);
}

/* ---- Sites: one call may have several entries ---- */

/*
 * Removes the first call's entries from `rest`. With `by_statement`, entries at one offset are different
 * calls, unless they are a guarded inline and its fallback or come from a host that has exact offsets.
 */
static struct entries take_site(const struct calls *all, struct entries *rest, bool by_statement)
{
    const struct call *first = call_at(all, *rest, 0);
    struct entries site = {rest->keys, 1};
    for (; site.count < rest->count; site.count++) {
        const struct call *next = call_at(all, *rest, site.count);
        bool one_call =
            !by_statement || first->fields[FIELD_ID] || ((first->flags ^ next->flags) & INLAY_GUARDED);
        if (next->offset != first->offset || !one_call)
            break;
    }
    rest->keys += site.count;
    rest->count -= site.count;
    return site;
}

static uint32_t count_sites(const struct calls *all, struct entries rest, bool by_statement)
{
    uint32_t sites = 0;
    for (; rest.count; sites++)
        take_site(all, &rest, by_statement);
    return sites;
}

static void put_inlines_first(const struct calls *all, struct entries site)
{
    for (size_t i = 0; i < site.count; i++)
        site.keys[i].key = !is_inline(call_at(all, site, i));
    keyed_sort(site.keys, site.count);
}

static void pair_site(const struct calls *all, const struct entries site[SIDES], enum pair_kind kind)
{
    put_inlines_first(all, site[OLD]);
    put_inlines_first(all, site[NEW]);
    enum side longer = site[NEW].count > site[OLD].count ? NEW : OLD;
    struct entries other = site[!longer];
    for (size_t i = 0; i < site[longer].count; i++) {
        struct member *member = member_at(all, site[longer], i);
        if (i < other.count) {
            members_link(member, member_at(all, other, i), kind);
        } else if (is_inline(call_at(all, site[longer], i)) && !is_inline(call_at(all, other, 0))) {
            member->partner = member_at(all, other, 0);
            member->kind = kind;
        } else {
            member->kind = PAIR_REPEAT;
        }
    }
}

/* ---- Ways to pair the calls of one callee ---- */

static bool overloads_agree(const struct calls *all, const struct entries site[SIDES])
{
    uint64_t old = call_at(all, site[OLD], 0)->overload;
    uint64_t new = call_at(all, site[NEW], 0)->overload;
    return !old || !new || old == new;
}

enum way { BY_OFFSET, BY_STATEMENT, BY_ORDER };
enum action { COUNT, PAIR, GUESS };

/* Goes through both sides' sites in step, and gives the number that go together. */
static uint32_t zip_sites(const struct calls *all, const struct entries callee[SIDES], enum way way,
                          enum action action)
{
    struct entries rest[SIDES] = {callee[OLD], callee[NEW]};
    uint32_t together = 0;
    while (rest[OLD].count && rest[NEW].count) {
        const struct call *old = call_at(all, rest[OLD], 0);
        const struct call *new = call_at(all, rest[NEW], 0);
        if (way == BY_OFFSET && old->offset != new->offset) {
            take_site(all, &rest[old->place <= new->place ? OLD : NEW], false);
            continue;
        }
        struct entries site[SIDES];
        for (enum side side = OLD; side < SIDES; side++)
            site[side] = take_site(all, &rest[side], way == BY_STATEMENT);
        if (!overloads_agree(all, site))
            continue;
        together++;
        if (action != COUNT)
            pair_site(all, site, action == PAIR ? PAIR_SURE : PAIR_DOUBT);
    }
    return together;
}

static bool pair_if_whole(const struct calls *all, const struct entries callee[SIDES], enum way way)
{
    uint32_t old = count_sites(all, callee[OLD], way == BY_STATEMENT);
    uint32_t new = count_sites(all, callee[NEW], way == BY_STATEMENT);
    if (old != new || zip_sites(all, callee, way, COUNT) != old)
        return false;
    zip_sites(all, callee, way, PAIR);
    return true;
}

/* Whether the side with fewer calls has each at an offset where the other has one too. */
static bool offsets_fit(const struct calls *all, const struct entries callee[SIDES])
{
    uint32_t old = count_sites(all, callee[OLD], false);
    uint32_t new = count_sites(all, callee[NEW], false);
    return zip_sites(all, callee, BY_OFFSET, COUNT) == (old < new ? old : new);
}

/* Two inlines in one statement are two calls, never one that was listed twice. */
static bool inlines_share_statement(const struct calls *all, struct entries entries)
{
    for (size_t i = 1; i < entries.count; i++) {
        const struct call *last = call_at(all, entries, i - 1);
        const struct call *call = call_at(all, entries, i);
        if (call->offset == last->offset && is_inline(call) && is_inline(last) && !call->fields[FIELD_ID])
            return true;
    }
    return false;
}

static void pair_in_doubt(const struct calls *all, const struct entries callee[SIDES])
{
    zip_sites(all, callee, offsets_fit(all, callee) ? BY_OFFSET : BY_ORDER, GUESS);
    for (enum side side = OLD; side < SIDES; side++) {
        for (size_t i = 0; i < callee[side].count; i++)
            member_at(all, callee[side], i)->kind = PAIR_DOUBT;
        member_at(all, callee[NEW], 0)->calls[side] = count_sites(all, callee[side], true);
    }
}

/* Returns false, having paired nothing, unless the sides have equally many calls and show them in another
 * order. */
static bool pair_if_moved(const struct calls *all, const struct entries callee[SIDES])
{
    uint32_t count = count_sites(all, callee[OLD], true);
    if (count < 2 || count != count_sites(all, callee[NEW], true))
        return false;
    if (!*all->marks)
        *all->marks = call_marks_make(all->scripts, all->members, all->count);
    struct entries *sites[SIDES];
    struct call_marks *marks[SIDES];
    for (enum side side = OLD; side < SIDES; side++) {
        sites[side] = memory_zeroed(count, sizeof *sites[side]);
        marks[side] = memory_zeroed(count, sizeof *marks[side]);
        struct entries rest = callee[side];
        for (uint32_t i = 0; i < count; i++) {
            sites[side][i] = take_site(all, &rest, true);
            marks[side][i] = (*all->marks)[sites[side][i].keys[0].index];
        }
    }
    uint32_t *partners = memory_zeroed(count, sizeof *partners);
    enum call_order order = call_order_of(marks, count, partners);
    for (uint32_t i = 0; i < count && order == ORDER_CHANGED; i++)
        pair_site(all, (struct entries[SIDES]){sites[OLD][i], sites[NEW][partners[i]]}, PAIR_SURE);
    if (order == ORDER_UNKNOWN) {
        pair_in_doubt(all, callee);
        member_at(all, callee[NEW], 0)->is_reordered = true;
    }
    for (enum side side = OLD; side < SIDES; side++) {
        free(sites[side]);
        free(marks[side]);
    }
    free(partners);
    return order != ORDER_KEPT;
}

static void pair_placed_calls(const struct calls *all, const struct entries callee[SIDES])
{
    if (!callee[OLD].count || !callee[NEW].count || pair_if_moved(all, callee) ||
        pair_if_whole(all, callee, BY_OFFSET) || pair_if_whole(all, callee, BY_STATEMENT))
        return;
    bool countable = !inlines_share_statement(all, callee[OLD]) && !inlines_share_statement(all, callee[NEW]);
    /* In unchanged code, one side may just not list some calls. */
    if (countable && all->same_body && offsets_fit(all, callee))
        zip_sites(all, callee, BY_OFFSET, PAIR);
    else if (!countable || !pair_if_whole(all, callee, BY_ORDER))
        pair_in_doubt(all, callee);
}

/*
 * Sorts one side's entries by place, and takes out the one that stands for every call, if there is one.
 * Several such are a brief inline tree's, which lists each call in order.
 */
static struct member *order_by_place(const struct calls *all, struct entries *entries)
{
    size_t placeless = 0;
    for (size_t i = 0; i < entries->count; i++) {
        const struct call *call = call_at(all, *entries, i);
        placeless += (call->flags & INLAY_ANY_OFFSET) != 0;
        entries->keys[i].key = call->flags & INLAY_ANY_OFFSET ? UINT64_MAX : call->place;
    }
    keyed_sort(entries->keys, entries->count);
    return placeless == 1 ? member_at(all, *entries, --entries->count) : NULL;
}

static void pair_callee(const struct calls *all, const struct group *group)
{
    struct entries callee[SIDES];
    struct member *every_call[SIDES];
    for (enum side side = OLD; side < SIDES; side++) {
        callee[side] = (struct entries){group->side[side], group->count[side]};
        every_call[side] = order_by_place(all, &callee[side]);
    }
    pair_placed_calls(all, callee);
    if (every_call[OLD] && every_call[NEW])
        members_link(every_call[OLD], every_call[NEW], PAIR_SURE);
    for (enum side side = OLD; side < SIDES; side++) {
        for (size_t i = 0; every_call[side] && i < callee[!side].count; i++) {
            struct member *member = member_at(all, callee[!side], i);
            if (member->partner || member->kind != PAIR_SURE)
                continue;
            member->partner = every_call[side];
            if (!every_call[side]->partner)
                every_call[side]->partner = member;
        }
    }
}

/* ---- Grouping by callee ---- */

/* Overloads count as one callee if some entry does not say which it is. */
static void pair_overloads(const struct calls *all, const struct group *group)
{
    struct entries both = {group->side[OLD], group->count[OLD] + group->count[NEW]};
    for (size_t i = 0; i < both.count; i++) {
        both.keys[i].key = call_at(all, both, i)->overload;
        if (!both.keys[i].key) {
            pair_callee(all, group);
            return;
        }
    }
    keyed_sort(both.keys, both.count);
    for (size_t at = 0; at < both.count;) {
        struct group overload = group_take(all->members, both.keys, both.count, &at);
        pair_callee(all, &overload);
    }
}

static enum field best_field(const struct call *call)
{
    enum field field = FIELD_STEM;
    while (field < FIELDS && !call->fields[field])
        field++;
    return field;
}

/* The best field that every callee with any identity has, or FIELDS. */
static enum field common_field(const struct calls *all)
{
    enum field field = FIELD_STEM;
    for (size_t i = 0; i < all->count && field < FIELDS;) {
        if (all->calls[i].fields[field] || best_field(&all->calls[i]) == FIELDS) {
            i++;
        } else {
            field++;
            i = 0;
        }
    }
    return field;
}

static void pair_by_callee(const struct calls *all)
{
    enum field common = common_field(all);
    struct keyed *keys = memory_zeroed(all->count, sizeof *keys);
    size_t count = 0;
    for (uint32_t i = 0; i < all->count; i++) {
        struct call *call = &all->calls[i];
        if (best_field(call) == FIELDS)
            continue;
        enum field field = common < FIELDS ? common : best_field(call);
        if (field != FIELD_STEM)
            call->overload = call->fields[FIELD_HASH];
        keys[count++] = (struct keyed){key_with(field, call->fields[field]), i};
    }
    keyed_sort(keys, count);
    for (size_t at = 0; at < count;) {
        struct group group = group_take(all->members, keys, count, &at);
        pair_overloads(all, &group);
    }
    free(keys);
}

static void describe_calls(struct script_pair *scripts, const struct calls *all)
{
    uint32_t last_known[SIDES] = {0, 0};
    for (size_t i = 0; i < all->count; i++) {
        enum side side = all->members[i].side;
        inlay_entry entry = method_entry(&scripts->side[side], all->members[i].node);
        struct name_keys name = scripts->name_keys(entry.name);
        uint32_t offset = entry.flags & INLAY_ANY_OFFSET ? INLAY_UNKNOWN_OFFSET : entry.offset;
        if (offset != INLAY_UNKNOWN_OFFSET)
            last_known[side] = offset;
        all->calls[i] = (struct call){
            .fields = {name.stem, entry.method.hash, entry.method.token, entry.method.id},
            .overload = name.loose,
            .offset = offset,
            .place = last_known[side],
            .flags = entry.flags,
        };
    }
}

/* ---- The common case: nothing changed ---- */

static bool same_call(const inlay_entry *old, const inlay_entry *new)
{
    if (old->offset != new->offset || ((old->flags ^ new->flags) & (INLAY_FAILED | INLAY_ANY_OFFSET)))
        return false;
    if (old->name && new->name)
        return strcmp(old->name, new->name) == 0;
    return method_key(old->method) == method_key(new->method);
}

static bool same_insides(const struct script_pair *scripts, inlay_node old_call, inlay_node new_call)
{
    const inlay_table *old_table = scripts->side[OLD].table, *new_table = scripts->side[NEW].table;
    inlay_node old = inlay_node_child(old_table, old_call), new = inlay_node_child(new_table, new_call);
    while (old && new &&inlay_node_entry(old_table, old).offset == inlay_node_entry(new_table, new).offset) {
        old = inlay_node_next(old_table, old);
        new = inlay_node_next(new_table, new);
    }
    return !old && !new;
}

static bool pair_if_same(const struct script_pair *scripts, const inlay_node parents[SIDES],
                         struct pairs *out)
{
    size_t start = out->count;
    inlay_node old = inlay_node_child(scripts->side[OLD].table, parents[OLD]);
    inlay_node new = inlay_node_child(scripts->side[NEW].table, parents[NEW]);
    while (old && new) {
        inlay_entry entries[SIDES] = {inlay_node_entry(scripts->side[OLD].table, old),
                                      inlay_node_entry(scripts->side[NEW].table, new)};
        if (!same_call(&entries[OLD], &entries[NEW]) ||
            (scripts->marks_insides && !same_insides(scripts, old, new)))
            break;
        pairs_add(out, (struct pair){.node = {old, new}});
        old = inlay_node_next(scripts->side[OLD].table, old);
        new = inlay_node_next(scripts->side[NEW].table, new);
    }
    if (old || new)
        out->count = start;
    return !old && !new;
}

bool pair_has_same_body(const struct script_pair *scripts, const inlay_node nodes[SIDES])
{
    uint32_t il_size = inlay_node_entry(scripts->side[OLD].table, nodes[OLD]).il_size;
    return il_size && il_size == inlay_node_entry(scripts->side[NEW].table, nodes[NEW]).il_size;
}

static void pair_children(struct script_pair *scripts, const inlay_node parents[SIDES], bool only_old,
                          struct pairs *out)
{
    if (pair_if_same(scripts, parents, out))
        return;
    struct call_marks *marks = NULL;
    struct calls all = {
        .scripts = scripts, .marks = &marks, .same_body = pair_has_same_body(scripts, parents)};
    all.members = only_old ? members_like_the_old(scripts, parents, &all.count)
                           : members_of(scripts, parents, &all.count);
    all.calls = memory_zeroed(all.count, sizeof *all.calls);
    describe_calls(scripts, &all);
    pair_by_callee(&all);
    members_emit(all.members, all.count, out);
    free(marks);
    free(all.calls);
    free(all.members);
}

void pair_calls(struct script_pair *scripts, const inlay_node parents[SIDES], struct pairs *out)
{
    pair_children(scripts, parents, false, out);
}

void pair_old_calls(struct script_pair *scripts, const inlay_node parents[SIDES], struct pairs *out)
{
    pair_children(scripts, parents, true, out);
}
