#include "compare/by_callee.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "dialects/dialect.h"
#include "model/facts.h"
#include "model/names/names.h"
#include "model/names/short_names.h"
#include "model/origins.h"

/* ---- Names ---- */

/* The name that the sites of a callee share. A generic method's signature differs from site to site. */
static char *shared_name(struct difference *difference, uint32_t row)
{
    LOCAL_STRINGS(strings);
    inlay_entry callee = alignment_describe(&difference->scripts, row);
    if (!callee.name)
        return text_format("%s", method_label(strings, &callee));
    const inlay_node *nodes = difference->scripts.rows[row].pair.node;
    enum side side = nodes[NEW] ? NEW : OLD;
    const char *unit = method_distinct_unit(&difference->scripts.scripts.side[side], nodes[side]);
    char *name = name_of_instantiations(callee.name);
    return unit ? text_format("%s!%s", unit, strings_keep(strings, name)) : name;
}

static void label_all(struct callee_changes *changes)
{
    struct short_name *names = memory_zeroed(changes->count, sizeof *names);
    for (size_t i = 0; i < changes->count; i++)
        names[i] = (struct short_name){changes->items[i].name, .group = changes->items[i].by_guess};
    short_names_choose(names, changes->count, NULL);
    for (size_t i = 0; i < changes->count; i++)
        changes->items[i].label = names[i].label;
    free(names);
}

/* ---- One callee ---- */

static uint64_t key_of_reasons(struct difference *difference, uint32_t row)
{
    uint64_t key = 0;
    for (enum side side = OLD; side < SIDES; side++) {
        const char *reason = difference_cause(difference, row, side);
        key = key_with(key, key_of_bytes(reason, strlen(reason)));
    }
    return key;
}

/* The first site that has the commonest reasons among those that changed in this direction. */
static uint32_t typical_site(struct difference *difference, const struct keyed *sites, size_t count,
                             int direction)
{
    struct keyed *reasons = memory_zeroed(count, sizeof *reasons);
    size_t found = 0, most = 0;
    for (size_t i = 0; i < count; i++)
        if (difference_change(difference, sites[i].index) == direction)
            reasons[found++] = (struct keyed){key_of_reasons(difference, sites[i].index), sites[i].index};
    keyed_sort(reasons, found);
    uint32_t row = 0;
    for (size_t at = 0, length = 0; at < found; at += length) {
        length = keyed_run(reasons + at, found - at);
        if (length > most) {
            most = length;
            row = reasons[at].index;
        }
    }
    free(reasons);
    return row;
}

/* A callee whose size changes by less than this part is about the same. */
enum { SLIGHT_DIVISOR = 20 };

/* Whether the callee's size explains the change, and if not, whether the compiler's limit does. */
static void judge_size(const struct difference *difference, struct callee_change *change)
{
    const struct row *row = &difference->scripts.rows[change->row];
    enum side refusing = row->inlined[NEW] ? OLD : NEW;
    const inlay_table *table = alignment_table(&difference->scripts, refusing);
    const struct dialect *dialect = dialect_of(table);
    const struct reason *reason = reason_find(dialect->reasons(), change->reasons[refusing]);
    enum reason_kind kind = reason ? reason->kind : REASON_OTHER;
    uint32_t refused = change->il_size[refusing], inlined = change->il_size[!refusing];
    uint32_t limit = dialect->reasons()->usual_size_limit;
    bool crosses_limit = kind == REASON_TOO_LARGE && inlined <= limit && limit < refused;
    bool is_slight = (refused > inlined ? refused - inlined : inlined - refused) <= refused / SLIGHT_DIVISOR;
    bool changes_release = difference_changes_release(difference);
    change->limit_differs =
        changes_release && kind == REASON_TOO_LARGE && !crosses_limit && (is_slight || inlined > refused);
    if (refused == inlined || kind == REASON_INDIRECT || kind == REASON_TOO_DEEP || kind == REASON_VETOED ||
        (kind == REASON_TOO_LARGE && inlined > refused))
        return;
    /* A new release has both other libraries and other heuristics, and either may be the cause. */
    bool comes_with_release =
        is_slight || dialect_is_library(dialect, node_assembly(table, row->pair.node[refusing]));
    if (crosses_limit || !changes_release || !comes_with_release)
        change->edit = EDIT_IL_SIZE;
}

static bool alone_has_noinline(const struct method_traits traits[SIDES], enum side side, enum side other)
{
    return traits[side].has_noinline_attribute && !traits[other].has_noinline_attribute &&
           (traits[other].modifiers || traits[other].lacks_noinline_attribute);
}

static void find_edit(struct difference *difference, struct callee_change *change)
{
    const inlay_node *nodes = difference->scripts.rows[change->row].pair.node;
    struct method_traits traits[SIDES] = {{0}};
    for (enum side side = OLD; side < SIDES; side++) {
        if (nodes[side])
            traits[side] = method_traits(&difference->scripts.scripts.side[side], nodes[side]);
        change->il_size[side] = traits[side].il_size;
    }
    bool both_are_sized = traits[OLD].il_size && traits[NEW].il_size;
    if (!nodes[OLD] || !nodes[NEW])
        return;
    if (alone_has_noinline(traits, OLD, NEW) || alone_has_noinline(traits, NEW, OLD))
        change->edit = EDIT_NOINLINE_ATTRIBUTE;
    else if (both_are_sized && traits[OLD].has_force_attribute != traits[NEW].has_force_attribute)
        change->edit = EDIT_FORCE_ATTRIBUTE;
    else if (both_are_sized)
        judge_size(difference, change);
}

/* A guess has only the time of one target, so it cannot be compared with the call that it replaces. */
static void find_time(const struct difference *difference, struct callee_change *change, size_t count)
{
    const struct alignment *scripts = &difference->scripts;
    if (!difference->scale.is_known || change->by_guess)
        return;
    for (uint32_t i = 0, last_root = 0; i < count; i++) {
        uint32_t site = change->sites[i].index, root = site;
        while (scripts->rows[root].depth)
            root = scripts->rows[root].parent;
        if (difference->scale.has_stacks)
            time_add_site(&change->time, scripts, site);
        else if (root != last_root)
            time_add_root(&change->time, scripts, root);
        last_root = root;
    }
    change->weight = time_change_weight(&difference->scale, &change->time);
}

static struct callee_change sum_up(struct difference *difference, const struct keyed *sites, size_t count)
{
    struct callee_change change = {.sites = sites,
                                   .by_guess = difference_changes_guess(difference, sites[0].index),
                                   .share = difference_share(difference, sites[0].index)};
    for (size_t i = 0; i < count; i++) {
        uint32_t site = sites[i].index;
        *(difference_change(difference, site) > 0 ? &change.gained : &change.lost) += 1;
        for (uint32_t row = site + 1; row < difference->scripts.rows[site].end; row++)
            change.inside += row_change(&difference->scripts.rows[row]) != 0;
    }
    change.row = typical_site(difference, sites, count, change.gained >= change.lost ? 1 : -1);
    change.name = shared_name(difference, change.row);
    for (enum side side = OLD; side < SIDES; side++)
        change.reasons[side] = difference_cause(difference, change.row, side);
    find_edit(difference, &change);
    find_time(difference, &change, count);
    return change;
}

/* ---- All callees ---- */

static uint64_t key_of_site(struct difference *difference, uint32_t row)
{
    char *name = shared_name(difference, row);
    /* A site that only the old script has may spell the same callee in another way. */
    uint64_t key = difference->scripts.scripts.name_keys(name).loose;
    if (!key)
        key = key_of_bytes(name, strlen(name));
    free(name);
    return key_with(key, difference_changes_guess(difference, row));
}

/* The rows of the sites, sorted by callee. Those of one callee keep the methods' order, which is by heat. */
static struct keyed *find_sites(struct difference *difference, size_t *count)
{
    const struct row *rows = difference->scripts.rows;
    struct keyed *sites = memory_zeroed(difference->gained + difference->lost, sizeof *sites);
    for (size_t i = 0; i < difference->changed; i++) {
        uint32_t root = difference->methods[i].row;
        for (uint32_t row = root + 1; row < rows[root].end; row++) {
            const bool *reached = rows[rows[row].parent].inlined;
            if (difference_change(difference, row) && reached[OLD] && reached[NEW])
                sites[(*count)++] = (struct keyed){key_of_site(difference, row), row};
        }
    }
    keyed_sort(sites, *count);
    return sites;
}

static int rank_of(const struct callee_change *change)
{
    return change->edit || change->limit_differs ? 0 : change->by_guess ? 2 : 1;
}

static int likeliest_cause_first(const void *left, const void *right)
{
    const struct callee_change *a = left, *b = right;
    int64_t net_a = llabs((int64_t)a->gained - a->lost), net_b = llabs((int64_t)b->gained - b->lost);
    if (a->weight != b->weight)
        return a->weight > b->weight ? -1 : 1;
    if (rank_of(a) != rank_of(b))
        return rank_of(a) - rank_of(b);
    if (net_a != net_b)
        return net_a > net_b ? -1 : 1;
    if (a->share != b->share)
        return a->share > b->share ? -1 : 1;
    return a->row < b->row ? -1 : a->row > b->row;
}

struct callee_changes difference_by_callee(struct difference *difference)
{
    size_t count = 0;
    struct keyed *sites = find_sites(difference, &count);
    struct callee_changes changes = {.items = memory_zeroed(count, sizeof *changes.items),
                                     .all_sites = sites};
    for (size_t at = 0, length = 0; at < count; at += length) {
        length = keyed_run(sites + at, count - at);
        changes.items[changes.count++] = sum_up(difference, sites + at, length);
    }
    label_all(&changes);
    qsort(changes.items, changes.count, sizeof *changes.items, likeliest_cause_first);
    return changes;
}

void callee_changes_free(struct callee_changes *changes)
{
    for (size_t i = 0; i < changes->count; i++) {
        free(changes->items[i].name);
        free(changes->items[i].label);
    }
    free(changes->items);
    free(changes->all_sites);
}
