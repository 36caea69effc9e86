#include "analysis/rule_scan.h"

#include "base/keyed.h"
#include "base/memory.h"
#include "model/builder.h"
#include "model/facts.h"
#include "model/rules/rule_matches.h"

/* A parent's number is lower than its children's. */
void scanner_open(struct scanner *scanner, struct method_index *recording)
{
    const inlay_table *table = recording->table;
    uint32_t count = inlay_table_sizes(table).nodes;
    *scanner = (struct scanner){
        .recording = recording,
        .names = {.table = table},
        .roots = memory_zeroed(count, sizeof *scanner->roots),
        .assemblies = memory_zeroed(count, sizeof *scanner->assemblies),
    };
    for (inlay_node node = 1; node < count; node++) {
        inlay_node parent = inlay_node_parent(table, node);
        const char *assembly = inlay_node_value(table, node, INLAY_KEY_ASSEMBLY);
        scanner->roots[node] = parent == INLAY_SCRIPT ? node : scanner->roots[parent];
        scanner->assemblies[node] = assembly ? assembly : scanner->assemblies[parent];
    }
}

void scanner_close(struct scanner *scanner)
{
    name_index_free(&scanner->names);
    free(scanner->roots);
    free(scanner->assemblies);
}

/* ---- One node ---- */

static inlay_subject subject_of(struct scanner *scanner, inlay_node node)
{
    inlay_entry entry = method_entry(scanner->recording, node);
    return (inlay_subject){.method = entry.method, .name = entry.name, .assembly = scanner->assemblies[node]};
}

/* Its name is NULL unless the call was devirtualized. */
static inlay_subject declared_subject_of(const struct scanner *scanner, inlay_node node)
{
    return (inlay_subject){.name = fact_text(scanner->recording->table, node, FACT_DECLARED)};
}

static bool fits(struct scanner *scanner, const inlay_subject *subject, const char *pattern)
{
    return inlay_pattern_matches(subject, pattern) ||
           name_may_be_overload(&scanner->names, subject->name, pattern);
}

bool scanner_matches(struct scanner *scanner, inlay_node node, const char *pattern)
{
    inlay_subject own = subject_of(scanner, node), declared = declared_subject_of(scanner, node);
    return fits(scanner, &own, pattern) || (declared.name && fits(scanner, &declared, pattern));
}

/* ---- The scan ---- */

struct scan {
    struct scanner *scanner;
    const inlay_rule *rules;
    inlay_table *index;
    uint32_t *places;         /* in `rules`, by a rule's number in the index */
    inlay_node *last_matched; /* by place */

    inlay_node node;
    inlay_entry entry;
    inlay_subject root, callee;
    struct scan_match *matches;
    size_t match_count;
};

static bool is_at_offset(const inlay_entry *call, const inlay_rule *rule)
{
    return !rule->has_offset || (!(call->flags & INLAY_ANY_OFFSET) && call->offset == rule->offset);
}

static void try_rule(void *state, uint32_t number)
{
    struct scan *scan = state;
    uint32_t place = scan->places[number];
    const inlay_rule *rule = &scan->rules[place];
    if (!rule->callee || scan->last_matched[place] == scan->node || !is_at_offset(&scan->entry, rule))
        return;
    bool is_sure = inlay_pattern_matches(&scan->callee, rule->callee);
    if (!is_sure && !name_may_be_overload(&scan->scanner->names, scan->callee.name, rule->callee))
        return;
    if (rule->root && !fits(scan->scanner, &scan->root, rule->root))
        return;
    if (!node_is_on_path(scan->scanner->recording, scan->node, rule))
        return;
    scan->last_matched[place] = scan->node;
    scan->matches[scan->match_count++] = (struct scan_match){place, !is_sure};
}

static int last_rule_first(const void *a, const void *b)
{
    return compare_numbers(((const struct scan_match *)b)->rule, ((const struct scan_match *)a)->rule);
}

static void find_matches(struct scan *scan, inlay_node node)
{
    struct scanner *scanner = scan->scanner;
    if (scanner->roots[node] != scanner->roots[scan->node])
        scan->root = subject_of(scanner, scanner->roots[node]);
    scan->node = node;
    scan->entry = inlay_node_entry(scanner->recording->table, node);
    scan->match_count = 0;
    scan->callee = subject_of(scanner, node);
    inlay_table_visit_rules(scan->index, &scan->root, &scan->callee, &scan->entry.offset, try_rule, scan);
    scan->callee = declared_subject_of(scanner, node);
    if (scan->callee.name)
        inlay_table_visit_rules(scan->index, &scan->root, &scan->callee, &scan->entry.offset, try_rule, scan);
    qsort(scan->matches, scan->match_count, sizeof *scan->matches, last_rule_first);
}

/* Returns false if no rule is left to index. */
static bool build_index(struct scan *scan, size_t count)
{
    inlay_rule *kept = memory_zeroed(count, sizeof *kept);
    size_t kept_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        scan->places[kept_count] = i;
        if (scan->rules[i].callee)
            kept[kept_count++] = scan->rules[i];
    }
    /* The rules have been in a table before, so only memory can be lacking. */
    inlay_error error;
    scan->index = memory_required(table_with_rules(NULL, kept, kept_count, &error));
    free(kept);
    return kept_count > 0;
}

void scanner_run(struct scanner *scanner, const inlay_rule *rules, size_t count, const bool *eligible,
                 scan_visitor *visit, void *user)
{
    struct scan scan = {
        .scanner = scanner,
        .rules = rules,
        .places = memory_zeroed(count, sizeof *scan.places),
        .last_matched = memory_zeroed(count, sizeof *scan.last_matched),
        .matches = memory_zeroed(count, sizeof *scan.matches),
    };
    uint32_t end = build_index(&scan, count) ? inlay_table_sizes(scanner->recording->table).nodes : 0;
    for (inlay_node node = 1; node < end; node++) {
        if (!eligible[node])
            continue;
        find_matches(&scan, node);
        if (scan.match_count)
            visit(user, node, scan.matches, scan.match_count);
    }
    inlay_table_free(scan.index);
    free(scan.places);
    free(scan.last_matched);
    free(scan.matches);
}
