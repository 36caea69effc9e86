#include "model/edit.h"

#include "base/keyed.h"
#include "base/memory.h"
#include "model/decisions.h"
#include "model/rules/rule_matches.h"
#include "model/tree.h"

/* What becomes of a node. */
struct change {
    bool flipped;
    bool inside; /* of a root: some call below it changes */
    inlay_node copy;
};

/* A rule with an offset, met by an entry that stands for every call of its callee. */
struct exception {
    inlay_node node;
    const inlay_rule *rule;
    bool is_superseded; /* a later rule decides the same call */
};

struct editor {
    struct edit *edit;
    struct method_index *script;
    const inlay_rule *rules;
    size_t rule_count;
    inlay_table *rule_table; /* the same rules, indexed */
    inlay_table *part_table; /* the same for the edit's parts */
    struct rule_matches matches;
    struct change *changes; /* by node */
    struct exception *exceptions;
    size_t exception_count, exception_capacity;
    struct builder builder;
};

static bool is_inline(const inlay_table *table, inlay_node node)
{
    return !(inlay_node_entry(table, node).flags & INLAY_FAILED);
}

/* ---- Deciding ---- */

static void note_exception(struct editor *editor, inlay_node node, const inlay_rule *rule)
{
    editor->exceptions = memory_grow(editor->exceptions, editor->exception_count, &editor->exception_capacity,
                                     sizeof *editor->exceptions);
    editor->exceptions[editor->exception_count++] = (struct exception){node, rule, false};
}

/* What the edit's rules want of a call, or INLAY_UNLISTED. */
static uint32_t wanted_verdict(struct editor *editor, inlay_node node)
{
    const inlay_table *table = editor->script->table;
    struct listed_call call = describe_for_rules(editor->script, node);
    editor->edit->nameless += !call.callee.name;
    rules_find_all(&editor->matches, editor->part_table, &call);
    for (size_t i = 0; i < editor->matches.count; i++)
        editor->edit->matched[editor->matches.numbers[i]] = true;
    if (!editor->matches.count)
        return INLAY_UNLISTED;

    rules_find_all(&editor->matches, editor->rule_table, &call);
    uint32_t own = rules_verdict(table, &call);
    size_t earlier_exceptions = editor->exception_count;
    uint32_t verdict = INLAY_UNLISTED;
    for (size_t i = 0; i < editor->matches.count; i++) {
        const inlay_rule *rule = &editor->rules[editor->matches.numbers[i]];
        if (rule->has_offset && call.at_any_offset) {
            note_exception(editor, node, rule);
        } else {
            verdict = rule->verdict;
            editor->exception_count = earlier_exceptions;
        }
        editor->edit->added_rules |= own != INLAY_UNLISTED && own != rule->verdict;
    }
    return verdict;
}

static void plan_root(struct editor *editor, inlay_node root)
{
    const inlay_table *table = editor->script->table;
    size_t earlier_exceptions = editor->exception_count;
    for (inlay_node node = root; (node = tree_next(table, root, node, NULL));) {
        uint32_t verdict = wanted_verdict(editor, node);
        if (verdict == INLAY_UNLISTED)
            continue;
        if ((verdict == INLAY_INLINE) == is_inline(table, node))
            editor->edit->unchanged++;
        else
            editor->changes[node].flipped = editor->changes[root].inside = true;
    }
    editor->changes[root].inside |= editor->exception_count > earlier_exceptions;
}

/* ---- Building ---- */

static void flip(struct edit *edit, inlay_entry *entry, struct edited_call call)
{
    call.forced = entry->flags & INLAY_FAILED;
    decision_flip(entry, call.forced ? REASON_EDIT_FORCED : REASON_EDIT_VETOED);
    ++*(call.forced ? &edit->forced : &edit->vetoed);
    edit->calls = memory_grow(edit->calls, edit->count, &edit->capacity, sizeof call);
    edit->calls[edit->count++] = call;
}

/* A veto drops the calls below it. Those below a call that had failed already are kept. */
static void copy_call(struct editor *editor, inlay_node node)
{
    const inlay_table *table = editor->script->table;
    inlay_node parent = inlay_node_parent(table, node);
    const struct change *above = &editor->changes[parent];
    if (!above->copy || (above->flipped && is_inline(table, parent))) {
        editor->edit->dropped += is_inline(table, node);
        return;
    }
    inlay_entry entry = inlay_node_entry(table, node);
    if (editor->changes[node].flipped)
        flip(editor->edit, &entry, (struct edited_call){.node = node});
    editor->changes[node].copy = builder_copy_node(&editor->builder, above->copy, table, node, &entry);
}

static void copy_root(struct editor *editor, inlay_node root)
{
    const inlay_table *table = editor->script->table;
    if (!editor->changes[root].inside) {
        builder_copy_tree(&editor->builder, INLAY_SCRIPT, table, root);
        return;
    }
    inlay_entry entry = inlay_node_entry(table, root);
    editor->changes[root].copy = copy_changed_root(&editor->builder, table, root, &entry);
    for (inlay_node node = root; (node = tree_next(table, root, node, NULL));)
        copy_call(editor, node);
}

static void mark_superseded(struct editor *editor)
{
    struct keyed *calls = memory_zeroed(editor->exception_count + 1, sizeof *calls);
    for (uint32_t i = 0; i < editor->exception_count; i++)
        calls[i] = (struct keyed){
            (uint64_t)editor->exceptions[i].node << 32 | editor->exceptions[i].rule->offset, i};
    keyed_sort(calls, editor->exception_count);
    for (size_t i = 1; i < editor->exception_count; i++)
        editor->exceptions[calls[i - 1].index].is_superseded = calls[i - 1].key == calls[i].key;
    free(calls);
}

/* An entry with an offset wins over one that has none, so the exception is a new sibling. */
static void add_exception(struct editor *editor, const struct exception *exception)
{
    const inlay_table *table = editor->script->table;
    inlay_node node = exception->node;
    bool inlined = is_inline(table, node) != editor->changes[node].flipped;
    if (inlined == (exception->rule->verdict == INLAY_INLINE)) {
        editor->edit->unchanged++;
        return;
    }
    inlay_entry entry = inlay_node_entry(table, node);
    entry.flags = (entry.flags & ~(uint32_t)(INLAY_ANY_OFFSET | INLAY_FAILED)) | (inlined ? 0 : INLAY_FAILED);
    entry.offset = exception->rule->offset;
    flip(editor->edit, &entry,
         (struct edited_call){.node = node, .is_exception = true, .offset = entry.offset});
    inlay_node parent = editor->changes[inlay_node_parent(table, node)].copy;
    builder_copy_node(&editor->builder, parent, table, node, &entry);
}

static inlay_table *build(struct editor *editor, inlay_error *error)
{
    const inlay_table *table = editor->script->table;
    builder_begin_like(&editor->builder, table);
    for (size_t i = 0; editor->edit->added_rules && i < editor->rule_count; i++)
        builder_add_rule(&editor->builder, &editor->rules[i]);
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root))
        copy_root(editor, root);
    mark_superseded(editor);
    for (size_t i = 0; i < editor->exception_count; i++)
        if (editor->changes[editor->exceptions[i].node].copy && !editor->exceptions[i].is_superseded)
            add_exception(editor, &editor->exceptions[i]);
    return builder_finish(&editor->builder, error);
}

/* Sets the edit's parts, and gives a table of them. */
static inlay_table *index_parts(struct edit *edit, const inlay_table *script, const inlay_rule *rules,
                                size_t rule_count, inlay_error *error)
{
    struct name_index names = {.table = script};
    for (size_t i = 0; i < rule_count; i++)
        rule_parts_add(&edit->parts, &rules[i], &names);
    name_index_free(&names);
    edit->matched = memory_zeroed(edit->parts.count, sizeof *edit->matched);

    inlay_rule *all = memory_zeroed(edit->parts.count, sizeof *all);
    for (size_t i = 0; i < edit->parts.count; i++)
        all[i] = edit->parts.items[i].rule;
    inlay_table *table = table_with_rules(NULL, all, edit->parts.count, error);
    free(all);
    return table;
}

bool edit_script(struct edit *edit, struct method_index *script, const inlay_rule *rules, size_t rule_count,
                 inlay_error *error)
{
    const inlay_table *table = script->table;
    *edit = (struct edit){0};
    inlay_table *part_table = index_parts(edit, table, rules, rule_count, error);
    inlay_table *rule_table = part_table ? table_with_rules(NULL, rules, rule_count, error) : NULL;
    if (!rule_table) {
        inlay_table_free(part_table);
        return false;
    }
    struct editor editor = {
        .edit = edit,
        .script = script,
        .rules = rules,
        .rule_count = rule_count,
        .rule_table = rule_table,
        .part_table = part_table,
        .changes = memory_zeroed(inlay_table_sizes(table).nodes, sizeof *editor.changes),
    };
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root))
        plan_root(&editor, root);

    bool each_matched = true;
    for (size_t i = 0; i < edit->parts.count; i++)
        each_matched &= edit->matched[i];
    if (each_matched)
        edit->result = build(&editor, error);
    inlay_table_free(rule_table);
    inlay_table_free(part_table);
    free(editor.matches.numbers);
    free(editor.exceptions);
    free(editor.changes);
    return !each_matched || edit->result;
}

void edit_free(struct edit *edit)
{
    inlay_table_free(edit->result);
    rule_parts_free(&edit->parts);
    free(edit->matched);
    free(edit->calls);
}
