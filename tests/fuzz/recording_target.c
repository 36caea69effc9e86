/*
 * What reads the attributes and rules of a script that anyone may have edited: its cases, processes and
 * nested inlines, the checks of expect, and the comparison with another. A form feed may start that other
 * script.
 */
#include <string.h>

#include "analysis/code_sizes.h"
#include "analysis/expectations.h"
#include "analysis/guards.h"
#include "base/memory.h"
#include "compare/rebase.h"
#include "dialects/dialect.h"
#include "format/load.h"
#include "fuzz/require.h"
#include "fuzz/targets.h"
#include "model/cases.h"
#include "model/nested.h"
#include "model/origins.h"
#include "model/recorded_processes.h"
#include "model/rules/call_rules.h"
#include "model/rules/rule_matches.h"
#include "model/time/window.h"
#include "model/tree.h"
#include "llvm/file_tags.h"

/* Enough to reach the code, and few enough to be quick. */
enum { MOST_PARTS = 3, LARGEST_VIEW = 2000 };

static inlay_table *load(const uint8_t *bytes, size_t size)
{
    inlay_table *table = NULL;
    inl_load_memory(&table, (struct span){(const char *)bytes, size}, &(inlay_options){0}, &(inlay_error){0});
    return table;
}

static void check_expectations(struct method_index *script)
{
    struct notes notes = {0};
    struct expectations expectations = expectations_check(script->table, script, &notes);
    require(expectations.failed <= expectations.rule_count, "more expectations fail than there are");
    expectations_free(&expectations);
    strings_free(&notes.lines);
    static const struct guard guards[] = {{.kind = GUARD_FORCED}, {.kind = GUARD_HOT, .share = 0.05}};
    for (size_t i = 0; i < COUNT_OF(guards); i++) {
        struct guard_result result = guard_check(&guards[i], script->table, script);
        require(result.broken <= result.left_count, "more calls break a guard than are left");
        guard_result_free(&result);
    }
}

static void check_offered_rules(struct method_index *script)
{
    LOCAL_STRINGS(strings);
    const inlay_table *table = script->table;
    struct rule_maker maker = {.patterns.script = script};
    for (inlay_node node = INLAY_SCRIPT; (node = tree_next(table, INLAY_SCRIPT, node, NULL));) {
        if (inlay_node_parent(table, node) == INLAY_SCRIPT)
            continue;
        struct call_rule offered = call_rule(strings, &maker, node);
        require(!offered.rule.callee || !offered.is_exact ||
                    rule_selects(script, method_original(script, node), &offered.rule),
                "the rule for a call does not select it");
    }
    rule_maker_free(&maker);
}

static void check_sizes(const inlay_table *table)
{
    size_t count = inlay_table_sizes(table).nodes;
    bool *all = memset(memory_zeroed(count, sizeof *all), true, count);
    struct code_sizes sizes = code_sizes_find(table, all, MOST_PARTS);
    for (size_t i = 0; i < sizes.code_count; i++)
        require(sizes.by_code[i].size <= sizes.total, "a method is larger than all of them");
    code_sizes_free(&sizes);
    free(all);
}

static void check_file_labels(const inlay_table *table)
{
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root)) {
        const char *path = inlay_node_value(table, root, INLAY_KEY_ASSEMBLY);
        const char *label = path ? file_label(path, file_namesakes(table, path)) : NULL;
        require(!path || file_path_ends_in(path, label, strlen(label)), "a label is not the end of its path");
    }
}

/* Takes the table over, which is NULL if it could not be made. */
static void examine(inlay_table *table)
{
    if (table && inlay_table_sizes(table).nodes <= LARGEST_VIEW) {
        struct method_index script = {.table = table};
        check_expectations(&script);
        check_offered_rules(&script);
        check_sizes(table);
        check_file_labels(table);
        method_index_free(&script);
    }
    inlay_table_free(table);
}

static void examine_parts(const inlay_table *table)
{
    inlay_error error;
    for (size_t i = 0; i < cases_count(table) && i < MOST_PARTS; i++)
        examine(case_extract(table, i, &error));
    const char *labels[MOST_PARTS];
    for (size_t count = processes_list(table, labels, MOST_PARTS); count-- > 0;)
        examine(process_extract(table, labels[count], &error));
    inlay_table *view = NULL;
    nested_view(&view, table, &error);
    examine(view);
}

static void compare(const inlay_table *old, const inlay_table *new)
{
    inlay_error error;
    examine(recording_since(new, old, &error));
    struct rebase rebase;
    if (rebase_script(&rebase, old, new, dialect_of_pair(old, new)->name_keys, &error))
        require(rebase.paired_methods <= rebase.old_methods, "more methods are paired than there are");
    rebase_free(&rebase);
}

void fuzz_recording(const uint8_t *bytes, size_t size)
{
    const uint8_t *feed = size ? memchr(bytes, '\f', size) : NULL;
    size_t first_size = feed ? (size_t)(feed - bytes) : size;
    inlay_table *first = load(bytes, first_size);
    if (!first)
        return;
    inlay_table *second = feed ? load(feed + 1, size - first_size - 1) : NULL;
    compare(first, second ? second : first);
    examine_parts(first);
    examine(first);
    inlay_table_free(second);
}
