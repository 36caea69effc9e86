#include "model/line_rules.h"

#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "base/message.h"
#include "model/rule_matches.h"
#include "model/rules.h"
#include "model/source.h"

void rule_list_add(struct rule_list *list, const inlay_rule *rule)
{
    list->items = memory_grow(list->items, list->count, &list->capacity, sizeof *list->items);
    list->items[list->count++] = rule_copy(rule);
}

void rule_list_free(struct rule_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        rule_free(&list->items[i]);
    free(list->items);
}

bool script_has_lines(const inlay_table *table)
{
    for (inlay_node node = 1; node < inlay_table_sizes(table).nodes; node++)
        if (source_of_call(table, node).file)
            return true;
    return false;
}

/* The program may have been built on Windows. */
static bool is_separator(char c)
{
    return c == '/' || c == '\\';
}

/* A recording's path may be relative too, so either may be the end of the other. */
static bool is_same_file(const char *one, const char *other)
{
    size_t a = strlen(one), b = strlen(other);
    for (; a && b; a--, b--)
        if (one[a - 1] != other[b - 1] && !(is_separator(one[a - 1]) && is_separator(other[b - 1])))
            return false;
    return a == b || (a ? is_separator(one[a - 1]) : is_separator(other[b - 1]));
}

/* A rule's own steps and then the caller, which replaces the last of them unless `keeps_last`. */
static char *via_with_caller(const char *steps, bool keeps_last, const char *caller)
{
    struct via_builder via = {0};
    inlay_step last = {0};
    while (steps) {
        inlay_step step;
        steps = inlay_via_step(steps, &step);
        if (steps || keeps_last)
            via_append(&via, &step);
        else
            last = step;
    }
    last.pattern = caller;
    last.pattern_size = strlen(caller);
    last.is_caller = true;
    via_append(&via, &last);
    return via_finish(&via);
}

/* The instantiations of a method with a token share its offsets, but those of a template each have their own.
 */
static const char *pattern_of_caller(struct pattern_maker *recording, inlay_node call)
{
    inlay_node caller = inlay_node_parent(recording->script->table, call);
    struct exact_pattern pattern = exact_pattern(recording, caller, SCOPE_SOURCE, WITH_NAMESPACE);
    if (pattern.is_alone && inlay_node_entry(recording->script->table, caller).method.token)
        return pattern.text;
    return exact_pattern(recording, caller, SCOPE_INSTANTIATION, WITH_NAMESPACE).text;
}

static void add_place(struct rule_list *list, size_t first, struct pattern_maker *recording, inlay_rule rule,
                      inlay_node call)
{
    LOCAL_STRINGS(strings);
    const char *caller = pattern_of_caller(recording, call), *steps = rule.via;
    if (!caller)
        return;
    inlay_entry entry = inlay_node_entry(recording->script->table, call);
    rule.has_offset = !(entry.flags & INLAY_ANY_OFFSET);
    rule.offset = entry.offset;
    rule.via = strings_keep(strings, via_with_caller(steps, true, caller));
    /* The rule's last step may be the caller already. */
    if (steps && !node_is_on_path(recording->script, call, &rule))
        rule.via = strings_keep(strings, via_with_caller(steps, false, caller));
    for (size_t i = first; i < list->count; i++)
        if (rules_are_equal(&list->items[i], &rule))
            return;
    rule_list_add(list, &rule);
}

static bool is_nearer(struct source_place place, struct source_place best, struct source_line line)
{
    if (!best.file || is_same_file(place.file, line.file) != is_same_file(best.file, line.file))
        return !best.file || is_same_file(place.file, line.file);
    return llabs((long long)place.line - line.number) < llabs((long long)best.line - line.number);
}

bool line_rules_add(struct rule_list *list, struct pattern_maker *recording, const inlay_rule *rule,
                    struct source_line line, inlay_error *error)
{
    LOCAL_STRINGS(strings);
    const inlay_table *table = recording->script->table;
    const char *found_in = NULL, *label = rule_label(strings, rule), *file = escaped(strings, line.file);
    label = strchr(label, ' ') + 1;
    struct source_place nearest = {0};
    size_t first = list->count;
    for (inlay_node node = 1; node < inlay_table_sizes(table).nodes; node++) {
        struct source_place place = source_of_call(table, node);
        if (!place.file || !rule_selects(recording->script, node, rule))
            continue;
        if (is_nearer(place, nearest, line))
            nearest = place;
        if (place.line != line.number || !is_same_file(place.file, line.file))
            continue;
        if (found_in && !is_same_file(found_in, place.file))
            return fail(error, "--at %s:%" PRIu32 " could be in %s or in %s; give more of the path", file,
                        line.number, escaped(strings, found_in), escaped(strings, place.file));
        found_in = place.file;
        add_place(list, first, recording, *rule, node);
    }
    if (list->count > first)
        return true;
    const char *hint =
        nearest.file ? strings_format(strings, "the nearest is at %s", source_short(strings, nearest))
        : script_has_lines(table) ? "it has none at any line"
                                  : "it has no source lines, which need debug information and optimised code";
    return fail(error, "the recording has no call of %s at %s:%" PRIu32 "; %s", label, file, line.number,
                hint);
}
