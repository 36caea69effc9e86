#include "compare/by_callee.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "model/names.h"

/* ---- Names ---- */

/* "List`1:Add" for "List`1[int]:Add(int)". The caller frees it. */
static char *plain_name(const char *name)
{
    size_t stem_size = name_stem_size(name), size = 0, depth = 0;
    char *plain = memory_zeroed(stem_size + 1, 1);
    for (size_t i = 0; i < stem_size; i++) {
        /* Other brackets belong to an array, or to a name that a compiler made up. */
        bool opens_arguments =
            name[i] == '[' && i > 0 && isalnum((unsigned char)name[i - 1]) && !strchr("],", name[i + 1]);
        depth += depth ? name[i] == '[' : opens_arguments;
        if (!depth)
            plain[size++] = name[i];
        else if (name[i] == ']')
            depth--;
    }
    return plain;
}

/* The name that the sites of a callee share. A generic method's signature differs from site to site. */
static char *shared_name(struct difference *difference, uint32_t row)
{
    LOCAL_STRINGS(strings);
    inlay_entry callee = alignment_describe(&difference->scripts, row);
    if (!callee.name)
        return text_format("%s", method_label(strings, &callee));
    char *plain = plain_name(callee.name);
    if (strlen(plain) < name_stem_size(callee.name))
        return plain;
    free(plain);
    return text_format("%s", callee.name);
}

/* Each gives a part of a name, which the caller frees. */

static char *class_and_method(const char *name)
{
    size_t start = name_namespace_size(name);
    return text_format("%.*s", (int)(inlay_name_split(name).signature - start), name + start);
}

static char *without_signature(const char *name)
{
    return text_format("%.*s", (int)name_stem_size(name), name);
}

/* Labels the callees that have no label yet, if that part of the name is theirs alone. */
static void label_by(struct callee_changes *changes, char *(*part_of)(const char *name))
{
    struct keyed *parts = memory_zeroed(changes->count, sizeof *parts);
    for (uint32_t i = 0; i < changes->count; i++) {
        char *part = part_of(changes->items[i].name);
        parts[i] = (struct keyed){key_with(key_of_bytes(part, strlen(part)), changes->items[i].by_guess), i};
        free(part);
    }
    keyed_sort(parts, changes->count);
    for (size_t at = 0, length = 0; at < changes->count; at += length) {
        length = keyed_run(parts + at, changes->count - at);
        struct callee_change *change = &changes->items[parts[at].index];
        if (length == 1 && !change->label)
            change->label = part_of(change->name);
    }
    free(parts);
}

static void label_all(struct callee_changes *changes)
{
    label_by(changes, class_and_method);
    label_by(changes, without_signature);
    for (size_t i = 0; i < changes->count; i++)
        if (!changes->items[i].label)
            changes->items[i].label = text_format("%s", changes->items[i].name);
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
        change->edit = EDIT_NONE;
    else if (traits[OLD].has_noinline_attribute != traits[NEW].has_noinline_attribute)
        change->edit = EDIT_NOINLINE_ATTRIBUTE;
    else if (both_are_sized && traits[OLD].il_size != traits[NEW].il_size)
        change->edit = EDIT_IL_SIZE;
    else if (both_are_sized && traits[OLD].has_force_attribute != traits[NEW].has_force_attribute)
        change->edit = EDIT_FORCE_ATTRIBUTE;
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
    return change->edit ? 0 : change->by_guess ? 2 : 1;
}

static int likeliest_cause_first(const void *left, const void *right)
{
    const struct callee_change *a = left, *b = right;
    int64_t net_a = llabs((int64_t)a->gained - a->lost), net_b = llabs((int64_t)b->gained - b->lost);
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
