#include "compare/carried_patterns.h"

#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "model/names/pattern_items.h"

/* Takes the item over, and leaves it out if the list has it already. */
static void add_item(struct pattern_items *list, char *item)
{
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->items[i], item) == 0) {
            free(item);
            return;
        }
    }
    list->items = memory_required(reallocarray(list->items, list->count + 1, sizeof *list->items));
    list->items[list->count++] = item;
}

static inlay_entry described(struct alignment *scripts, enum side side, inlay_node node)
{
    return method_entry(&scripts->scripts.side[side], node);
}

/* ---- Tokens ---- */

static bool is_token(const char *item)
{
    inlay_method as_hex = {.token = (uint32_t)strtoul(item, NULL, 16)};
    inlay_method as_decimal = {.token = (uint32_t)strtoul(item, NULL, 10)};
    return inlay_token_matches(as_hex, item) || inlay_token_matches(as_decimal, item);
}

static bool has_token(struct alignment *scripts, enum side side, inlay_node node, const char *item)
{
    return node && inlay_token_matches(described(scripts, side, node).method, item);
}

static bool lists_token(struct alignment *scripts, enum side side, const char *item)
{
    uint32_t count = inlay_table_sizes(alignment_table(scripts, side)).nodes;
    for (inlay_node node = 1; node < count; node++)
        if (has_token(scripts, side, node, item))
            return true;
    return false;
}

/* Whether the new script gives a method's token to another, as assemblies do. Instantiations do not count. */
static bool shares_token(struct alignment *scripts, const inlay_entry *method)
{
    const inlay_table *table = alignment_table(scripts, NEW);
    uint32_t count = inlay_table_sizes(table).nodes;
    uint64_t own_name = scripts->scripts.name_keys(method->name).method;
    for (inlay_node node = 1; node < count; node++)
        if (inlay_node_entry(table, node).method.token == method->method.token &&
            scripts->scripts.name_keys(described(scripts, NEW, node).name).method != own_name)
            return true;
    return false;
}

static enum rule_fate add_token(struct alignment *scripts, inlay_node node, const char *item,
                                struct pattern_items *out)
{
    inlay_entry method = described(scripts, NEW, node);
    bool is_shared = shares_token(scripts, &method);
    if (!method.method.token || (is_shared && !method.method.hash))
        return RULE_AMBIGUOUS;
    add_item(out, method.method.hash && (is_shared || strchr(item, ':'))
                      ? text_format("%08" PRIx32 ":%08" PRIx32, method.method.token, method.method.hash)
                      : text_format("%08" PRIx32, method.method.token));
    return RULE_CARRIED;
}

/* The new nodes of the methods that had the token, one for each method. The caller frees the array. */
static struct keyed *heirs_of_token(struct alignment *scripts, const char *item, size_t *count)
{
    struct keyed *heirs = NULL;
    size_t found = 0, capacity = 0;
    for (uint32_t row = 1; row < scripts->count; row++) {
        const inlay_node *nodes = scripts->rows[row].pair.node;
        if (!nodes[NEW] || !has_token(scripts, OLD, nodes[OLD], item))
            continue;
        heirs = memory_grow(heirs, found, &capacity, sizeof *heirs);
        heirs[found++] = (struct keyed){method_key(alignment_entry(scripts, row, NEW).method), nodes[NEW]};
    }
    *count = 0;
    if (found)
        keyed_sort(heirs, found);
    for (size_t at = 0; at < found; at += keyed_run(heirs + at, found - at))
        heirs[(*count)++] = heirs[at];
    return heirs;
}

/* If only some methods with the token kept it, the item would also choose whichever has taken the others'. */
static enum rule_fate carry_token(struct alignment *scripts, const char *item, struct pattern_items *out)
{
    size_t count = 0, moved = 0;
    struct keyed *heirs = heirs_of_token(scripts, item, &count);
    for (size_t i = 0; i < count; i++)
        moved += !has_token(scripts, NEW, heirs[i].index, item);
    enum rule_fate fate = RULE_CARRIED;
    for (size_t i = 0; i < count && moved && fate == RULE_CARRIED; i++)
        fate = add_token(scripts, heirs[i].index, item, out);
    free(heirs);
    if (!moved)
        add_item(out, text_format("%s", item));
    if (count)
        return fate;
    if (lists_token(scripts, OLD, item))
        return RULE_LOST;
    bool lists_methods = inlay_node_child(alignment_table(scripts, OLD), INLAY_SCRIPT);
    return lists_methods && !lists_token(scripts, NEW, item) ? RULE_UNUSED : RULE_WITHOUT_EVIDENCE;
}

/* ---- Names ---- */

static void find_renamed(struct pattern_carrier *carrier)
{
    struct alignment *scripts = carrier->scripts;
    carrier->renamed = memory_zeroed(scripts->count, sizeof *carrier->renamed);
    for (uint32_t row = 1; row < scripts->count; row++) {
        const char *old = alignment_entry(scripts, row, OLD).name,
                   *new = alignment_entry(scripts, row, NEW).name;
        if (old && new &&strcmp(old, new) != 0 && scripts->scripts.name_keys(old).numbered)
            carrier->renamed[carrier->renamed_count++] = row;
    }
}

static bool row_matches(struct alignment *scripts, uint32_t row, enum side side, const char *item)
{
    return node_matches(&scripts->scripts.side[side], scripts->rows[row].pair.node[side], item);
}

/* An item that has lost a method to renumbering is replaced by the new names of all that it chose. */
static void carry_name(struct pattern_carrier *carrier, const char *item, struct pattern_items *out)
{
    struct alignment *scripts = carrier->scripts;
    if (!carrier->renamed)
        find_renamed(carrier);
    bool is_stale = false;
    for (size_t i = 0; i < carrier->renamed_count && !is_stale; i++)
        is_stale = row_matches(scripts, carrier->renamed[i], OLD, item) &&
                   !row_matches(scripts, carrier->renamed[i], NEW, item);
    if (!is_stale)
        add_item(out, text_format("%s", item));
    for (uint32_t row = 1; row < scripts->count && is_stale; row++) {
        const char *name = alignment_entry(scripts, row, NEW).name;
        if (name && scripts->rows[row].pair.node[OLD] && row_matches(scripts, row, OLD, item))
            add_item(out,
                     text_format("%s", exact_pattern(&carrier->new_names, scripts->rows[row].pair.node[NEW],
                                                     SCOPE_SOURCE, WITH_NAMESPACE)
                                           .text));
    }
}

/* ---- Lists ---- */

static bool is_exact(const char *item)
{
    return item[0] == '=' || strstr(item, "!=");
}

/* An exact item would take in a plain one that follows it. */
static char *joined(const struct pattern_items *list)
{
    struct text_stream text;
    FILE *out = text_stream_open(&text);
    size_t written = 0;
    for (int exact = 0; exact <= 1; exact++)
        for (size_t i = 0; i < list->count; i++)
            if (is_exact(list->items[i]) == exact)
                fprintf(out, "%s%s", written++ ? " " : "", list->items[i]);
    return text_stream_close(&text);
}

enum rule_fate pattern_carry(struct pattern_carrier *carrier, const char *pattern, char **carried)
{
    struct pattern_items old = pattern_items_of(pattern), new = {0};
    enum rule_fate worst = RULE_CARRIED;
    for (size_t i = 0; i < old.count; i++) {
        enum rule_fate fate = RULE_CARRIED;
        if (is_token(old.items[i]))
            fate = carry_token(carrier->scripts, old.items[i], &new);
        else
            carry_name(carrier, old.items[i], &new);
        worst = fate > worst ? fate : worst;
    }
    *carried = pattern ? joined(&new) : NULL;
    pattern_items_free(&old);
    pattern_items_free(&new);
    return worst;
}
