#include "model/rules/line_rules.h"

#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "base/message.h"
#include "dialects/dialect.h"
#include "model/compilations.h"
#include "model/names/suggestions.h"
#include "model/rules/rule_matches.h"
#include "model/rules/rules.h"
#include "model/source.h"

void rule_list_add(struct rule_list *list, const inlay_rule *rule)
{
    list->items = memory_grow(list->items, list->count, &list->capacity, sizeof *list->items);
    list->items[list->count++] = rule_copy(rule);
}

static void shorten_to(struct rule_list *list, size_t count)
{
    while (list->count > count)
        rule_free(&list->items[--list->count]);
}

void rule_list_free(struct rule_list *list)
{
    shorten_to(list, 0);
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

/* Resolves "." and "..". Those at the start are dropped, as the program may have been built in any folder. */
static const char *without_dots(struct strings *strings, const char *path)
{
    char *plain = memory_zeroed(strlen(path) + 2, 1);
    size_t start = is_separator(*path), size = start;
    plain[0] = '/';
    for (size_t length = 0; *path; path += length + (path[length] != '\0')) {
        length = strcspn(path, "/\\");
        if (length == 2 && strncmp(path, "..", length) == 0) {
            size -= size > start;
            while (size > start && plain[size - 1] != '/')
                size--;
        } else if (length > 1 || (length == 1 && *path != '.')) {
            memcpy(plain + size, path, length);
            size += length;
            plain[size++] = '/';
        }
    }
    plain[size - (size > start)] = '\0';
    return strings_keep(strings, plain);
}

static bool has_call_in(const inlay_table *table, const char *file)
{
    for (inlay_node node = 1; node < inlay_table_sizes(table).nodes; node++) {
        const char *path = source_of_call(table, node).file;
        if (path && is_same_file(path, file))
            return true;
    }
    return false;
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

/* Unoptimised code lists no calls. Returns NULL unless that is why the file has none. */
static const char *unoptimised_part(const inlay_table *table, const char *file)
{
    bool is_any_optimised = false, is_file_compiled = false, is_file_optimised = false;
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root)) {
        const char *path = source_of_definition(table, root).file;
        bool is_optimised = compilation_is_optimised(table, root),
             is_in_file = path && is_same_file(path, file);
        is_any_optimised |= is_optimised;
        is_file_compiled |= is_in_file;
        is_file_optimised |= is_in_file && is_optimised;
    }
    if (is_file_compiled && !is_file_optimised && !has_call_in(table, file))
        return "no method of that file";
    return is_any_optimised ? NULL : "no method";
}

/* A method of the file that will never be optimised, if it is the last to start at or before the line. */
static inlay_node stuck_root_at(const inlay_table *table, struct source_line line)
{
    inlay_node stuck = INLAY_NONE;
    uint32_t latest = 0;
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root)) {
        struct source_place start = source_of_definition(table, root);
        if (!start.file || !is_same_file(start.file, line.file) || start.line > line.number ||
            start.line < latest)
            continue;
        stuck = compilation_is_stuck(table, root) ? root : start.line == latest ? stuck : INLAY_NONE;
        latest = start.line;
    }
    return stuck;
}

/* The end of the message. `nearest` is the place of the nearest call that the rule selects, if it has one. */
static const char *cause_of_no_call(struct strings *strings, struct method_index *recording,
                                    const inlay_rule *rule, struct source_line line,
                                    struct source_place nearest)
{
    const inlay_table *table = recording->table;
    inlay_node stuck = stuck_root_at(table, line);
    if (stuck)
        return strings_format(strings, "; the method that starts at %s is %s, so it has no inlines",
                              source_short(strings, source_of_definition(table, stuck)),
                              compilation_is_too_large(table, stuck) ? "too large ever to be optimised"
                                                                     : "marked as not to be optimised");
    const char *unoptimised = unoptimised_part(table, line.file);
    if (nearest.file && !unoptimised)
        return strings_format(strings, "; the nearest is at %s", source_short(strings, nearest));
    struct known_names names = {0};
    known_names_add_nodes(&names, table, NULL);
    const char *question = rule_did_you_mean(strings, &names, rule);
    free(names.items);
    if (!question[0])
        question = rule_did_you_mean_root(strings, recording, rule);
    if (unoptimised)
        return strings_format(strings, "; %s was optimised%s%s", unoptimised,
                              advice_suffix(strings, dialect_of(table)->advice.for_unoptimised_root),
                              question);
    if (!script_has_lines(table))
        return "; it has no source lines, which need debug information";
    return question[0] ? question : "; it has none at any line";
}

bool line_rules_add(struct rule_list *list, struct pattern_maker *recording, const inlay_rule *rule,
                    struct source_line line, inlay_error *error)
{
    LOCAL_STRINGS(strings);
    if (!line.file) {
        rule_list_add(list, rule);
        return true;
    }
    const inlay_table *table = recording->script->table;
    const char *found_in = NULL, *label = rule_label(strings, rule), *file = escaped(strings, line.file);
    label = strchr(label, ' ') + 1;
    /* A recording's own paths may have dots, which then tell two files of one name apart. */
    if (!has_call_in(table, line.file))
        line.file = without_dots(strings, line.file);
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
        if (found_in && !is_same_file(found_in, place.file)) {
            shorten_to(list, first);
            return fail(error, "--at %s:%" PRIu32 " could be in %s or in %s; give more of the path", file,
                        line.number, escaped(strings, found_in), escaped(strings, place.file));
        }
        found_in = place.file;
        add_place(list, first, recording, *rule, node);
    }
    if (list->count > first)
        return true;
    return fail(error, "the recording has no call of %s at %s:%" PRIu32 "%s", label, file, line.number,
                cause_of_no_call(strings, recording->script, rule, line, nearest));
}
