#include "model/filter.h"

#include <search.h>
#include <string.h>

#include "base/memory.h"
#include "base/message.h"
#include "model/builder.h"
#include "model/names.h"

/* The nodes that one option's patterns are tried on. */
struct candidates {
    struct method_index *script;
    uint32_t node_count;
    bool *eligible, *matched; /* by node */
    const char *noun;         /* for messages */
};

static int compare_up_to_signature(const void *left, const void *right)
{
    size_t left_size = strcspn(left, "("), right_size = strcspn(right, "(");
    if (left_size != right_size)
        return left_size < right_size ? -1 : 1;
    return memcmp(left, right, left_size);
}

static void keep_name(void *name)
{
    (void)name;
}

/* The script's names that match a pattern with a signature, as a tsearch tree that ignores signatures. */
static void *find_matching_overloads(const struct candidates *all, const char *pattern)
{
    void *names = NULL;
    for (inlay_node node = 1; node < all->node_count; node++) {
        const char *name = inlay_node_entry(all->script->table, node).name;
        if (name_has_signature(name) && inlay_name_matches(name, pattern))
            memory_required(tsearch(name, &names, compare_up_to_signature));
    }
    return names;
}

/*
 * A callee that was neither inlined nor compiled has its signature nowhere in a recording. It may be the
 * overload that a pattern asks for, unless the script shows that to be another method.
 */
static size_t match_unknown_signatures(const struct candidates *all, const char *pattern)
{
    char *stem = text_format("%.*s", (int)strcspn(pattern, "("), pattern);
    void *overloads = find_matching_overloads(all, pattern);
    size_t count = 0;
    for (inlay_node node = 1; node < all->node_count; node++) {
        const char *name = all->eligible[node] ? method_entry(all->script, node).name : NULL;
        if (name && !name_has_signature(name) && inlay_name_matches(name, stem) &&
            !tfind(name, &overloads, compare_up_to_signature)) {
            all->matched[node] = true;
            count++;
        }
    }
    if (count)
        say("note: '%s' also chose %s whose signature the script does not give", escaped(pattern),
            counted(count, "name"));
    tdestroy(overloads, keep_name);
    free(stem);
    return count;
}

/* Returns false, after a message, if the pattern matches nothing. */
static bool match_pattern(const struct candidates *all, const char *pattern)
{
    bool found = false, any_named = false;
    for (inlay_node node = 1; node < all->node_count; node++) {
        if (!all->eligible[node])
            continue;
        inlay_entry entry = method_entry(all->script, node);
        any_named |= entry.name != NULL;
        if (method_matches(&entry, pattern))
            found = all->matched[node] = true;
    }
    if (name_has_signature(pattern) && match_unknown_signatures(all, pattern))
        found = true;
    if (!found)
        say("no %s matches '%s'%s", all->noun, escaped(pattern),
            any_named ? "" : "; none has a name, so give a token, such as 06000001");
    return found;
}

/* Narrows `eligible` to what the patterns match. Returns whether each of them matched something. */
static bool narrow(bool *eligible, struct method_index *script, struct patterns patterns, const char *noun)
{
    if (patterns.count == 0)
        return true;
    uint32_t count = inlay_table_sizes(script->table).nodes;
    struct candidates all = {script, count, eligible, memory_zeroed(count, sizeof(bool)), noun};
    bool each_matched = true;
    for (size_t i = 0; i < patterns.count; i++)
        each_matched &= match_pattern(&all, patterns.items[i]);
    memcpy(eligible, all.matched, count * sizeof *eligible);
    free(all.matched);
    return each_matched;
}

/* The next two rely on a parent's number being lower than its children's. */

static bool choose_methods(const struct filter *filter, struct method_index *script, bool *chosen,
                           uint32_t count)
{
    for (inlay_node node = 1; node < count; node++)
        chosen[node] = inlay_node_parent(script->table, node) == INLAY_SCRIPT;
    bool each_matched = narrow(chosen, script, filter->methods, "method");
    for (inlay_node node = 1; node < count; node++)
        chosen[node] |= chosen[inlay_node_parent(script->table, node)];
    return each_matched;
}

static bool choose_callees(const struct filter *filter, struct method_index *script, bool *chosen,
                           uint32_t count)
{
    for (inlay_node node = 1; node < count; node++)
        chosen[node] &= inlay_node_parent(script->table, node) != INLAY_SCRIPT;
    bool each_matched =
        narrow(chosen, script, filter->callees, filter->methods.count ? "call in those methods" : "call");
    for (inlay_node node = count - 1; node > 0; node--)
        chosen[inlay_node_parent(script->table, node)] |= chosen[node];
    return each_matched;
}

bool *filter_nodes(const struct filter *filter, struct method_index *script)
{
    uint32_t count = inlay_table_sizes(script->table).nodes;
    bool *chosen = memory_zeroed(count, sizeof *chosen);
    if (choose_methods(filter, script, chosen, count) &&
        (filter->callees.count == 0 || choose_callees(filter, script, chosen, count)))
        return chosen;
    free(chosen);
    return NULL;
}

inlay_table *filter_copy_methods(const inlay_table *table, const bool *chosen, inlay_error *error)
{
    struct builder builder;
    builder_begin_like(&builder, table);
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root))
        if (chosen[root])
            builder_copy_tree(&builder, INLAY_SCRIPT, table, root);
    return builder_finish(&builder, error);
}
