/* inlay edit: changes the decisions of the calls that patterns choose. */
#include <inttypes.h>
#include <stdlib.h>

#include "cli/rewrite.h"
#include "cli/rule_options.h"
#include "compare/alignment.h"
#include "model/tree.h"
#include "report/call_path.h"

/* What becomes of a row. */
struct change {
    bool flipped;
    bool inside; /* of a root: some call below it changes */
    inlay_node copy;
};

/* An exception to an entry that stands for every call of its callee. */
struct exception {
    uint32_t row;
    const inlay_rule *rule;
};

struct editor {
    const inlay_table *table;
    struct alignment script;
    inlay_rule *rules;
    size_t rule_count;
    bool *matched;          /* by rule */
    struct change *changes; /* by row */
    struct exception *exceptions;
    size_t exception_count, exception_capacity;
    bool overruled; /* one of the script's own rules contradicts the edit */
    uint64_t forced, vetoed, dropped, unchanged, nameless;
};

static bool names_match(const inlay_rule *rule, const char *root, const inlay_entry *call)
{
    return call->name && inlay_name_matches(call->name, rule->callee) &&
           (!rule->root || (root && inlay_name_matches(root, rule->root)));
}

static bool is_at(const inlay_rule *rule, const inlay_entry *call)
{
    return !rule->has_offset || (!(call->flags & INLAY_ANY_OFFSET) && call->offset == rule->offset);
}

static uint32_t verdict_of_own_rules(const inlay_table *table, const char *root, const inlay_entry *call)
{
    uint32_t verdict = INLAY_UNLISTED;
    inlay_rule rule;
    for (uint32_t i = 0; (rule = inlay_table_rule(table, i)).callee; i++)
        if ((is_at(&rule, call) || (call->flags & INLAY_ANY_OFFSET)) && names_match(&rule, root, call))
            verdict = rule.verdict;
    return verdict;
}

static void add_exception(struct editor *editor, uint32_t row, const inlay_rule *rule)
{
    editor->exceptions = cli_grow(editor->exceptions, editor->exception_count, &editor->exception_capacity,
                                  sizeof *editor->exceptions);
    editor->exceptions[editor->exception_count++] = (struct exception){row, rule};
}

/* What the options want of a call, or INLAY_UNLISTED. */
static uint32_t verdict_of_options(struct editor *editor, const char *root, uint32_t row)
{
    inlay_entry call = alignment_describe(&editor->script, row);
    editor->nameless += !call.name;
    size_t earlier_exceptions = editor->exception_count;
    uint32_t verdict = INLAY_UNLISTED;
    for (size_t i = 0; i < editor->rule_count; i++) {
        const inlay_rule *rule = &editor->rules[i];
        if (!(is_at(rule, &call) || (call.flags & INLAY_ANY_OFFSET)) || !names_match(rule, root, &call))
            continue;
        editor->matched[i] = true;
        if (is_at(rule, &call)) {
            verdict = rule->verdict;
            editor->exception_count = earlier_exceptions;
        } else {
            add_exception(editor, row, rule);
        }
        uint32_t own = verdict_of_own_rules(editor->table, root, &call);
        editor->overruled |= own != INLAY_UNLISTED && own != rule->verdict;
    }
    return verdict;
}

static void plan_root(struct editor *editor, uint32_t root)
{
    const struct row *rows = editor->script.rows;
    const char *root_name = alignment_entry(&editor->script, root, NEW).name;
    size_t earlier_exceptions = editor->exception_count;
    for (uint32_t row = root + 1; row < rows[root].end; row++) {
        uint32_t verdict = verdict_of_options(editor, root_name, row);
        if (verdict == INLAY_UNLISTED)
            continue;
        if ((verdict == INLAY_INLINE) == rows[row].inlined[NEW])
            editor->unchanged++;
        else
            editor->changes[row].flipped = editor->changes[root].inside = true;
    }
    editor->changes[root].inside |= editor->exception_count > earlier_exceptions;
}

static bool every_rule_matched(const struct editor *editor)
{
    bool all = true;
    for (size_t i = 0; i < editor->rule_count; i++) {
        if (editor->matched[i])
            continue;
        char *label = selection_label(&editor->rules[i]);
        cli_say("%s matches no call that the script lists", label);
        free(label);
        all = false;
    }
    if (!all && editor->nameless)
        cli_say("%" PRIu64 " of the script's calls have no name; 'inlay rebase' onto a recording names them",
                editor->nameless);
    else if (!all)
        cli_say("nothing was written; 'inlay replay' takes the same options and also reaches unlisted calls");
    return all;
}

static const char *reason_for(bool inlined)
{
    return inlined ? REASON_EDIT_FORCED : REASON_EDIT_VETOED;
}

static void report_change(struct editor *editor, uint32_t row, const inlay_entry *call, FILE *out)
{
    bool inlined = !(call->flags & INLAY_FAILED);
    const char *old_reason = alignment_entry(&editor->script, row, NEW).reason;
    inlay_entry named = *call;
    named.name = alignment_describe(&editor->script, row).name;
    char *path = path_prepend(alignment_path(&editor->script, editor->script.rows[row].parent),
                              entry_label(&named, false));
    fprintf(out, "%s %s", inlined ? "forced" : "vetoed", path);
    if (old_reason) {
        fputs(" (was: ", out);
        cli_print_text(out, old_reason);
        fputc(')', out);
    }
    fputc('\n', out);
    free(path);
    ++*(inlined ? &editor->forced : &editor->vetoed);
}

static void copy_rows(struct editor *editor, inlay_builder *builder, FILE *report)
{
    const struct row *rows = editor->script.rows;
    for (uint32_t row = 1; row < editor->script.count; row++) {
        struct change *change = &editor->changes[row];
        const struct change *parent = &editor->changes[rows[row].parent];
        inlay_node node = rows[row].pair.node[NEW];
        inlay_entry entry = inlay_node_entry(editor->table, node);
        if (rows[row].depth == 0) {
            change->copy = rewrite_root(builder, editor->table, node, &entry, change->inside);
        } else if (!parent->copy || parent->flipped) {
            editor->dropped += rows[row].inlined[NEW];
        } else {
            if (change->flipped) {
                rewrite_flip(&entry, reason_for(!rows[row].inlined[NEW]));
                report_change(editor, row, &entry, report);
            }
            change->copy = tree_copy_node(builder, parent->copy, editor->table, node, &entry);
        }
    }
}

/* Whether a later option decides the same call. */
static bool is_superseded(const struct editor *editor, size_t at)
{
    const struct exception *exceptions = editor->exceptions;
    for (size_t i = at + 1; i < editor->exception_count && exceptions[i].row == exceptions[at].row; i++)
        if (exceptions[i].rule->offset == exceptions[at].rule->offset)
            return true;
    return false;
}

/* An entry with the very offset wins over one that has none. */
static void add_exceptions(struct editor *editor, inlay_builder *builder, FILE *report)
{
    for (size_t i = 0; i < editor->exception_count; i++) {
        uint32_t row = editor->exceptions[i].row;
        const inlay_rule *rule = editor->exceptions[i].rule;
        bool inlined = editor->script.rows[row].inlined[NEW] != editor->changes[row].flipped;
        if (!editor->changes[row].copy || is_superseded(editor, i))
            continue;
        if (inlined == (rule->verdict == INLAY_INLINE)) {
            editor->unchanged++;
            continue;
        }
        inlay_entry entry = alignment_entry(&editor->script, row, NEW);
        entry.flags =
            (entry.flags & ~(uint32_t)(INLAY_ANY_OFFSET | INLAY_FAILED)) | (inlined ? 0 : INLAY_FAILED);
        entry.offset = rule->offset;
        rewrite_flip(&entry, reason_for(!inlined));
        report_change(editor, row, &entry, report);
        tree_copy_node(builder, editor->changes[editor->script.rows[row].parent].copy, editor->table,
                       editor->script.rows[row].pair.node[NEW], &entry);
    }
}

static void summarise(const struct editor *editor, FILE *out)
{
    fprintf(out, "%" PRIu64 " call%s forced, %" PRIu64 " vetoed", editor->forced, plural(editor->forced),
            editor->vetoed);
    if (editor->dropped)
        fprintf(out, " (with %" PRIu64 " inline%s inside)", editor->dropped, plural(editor->dropped));
    if (editor->unchanged)
        fprintf(out, ", %" PRIu64 " already as asked", editor->unchanged);
    fputs(editor->forced ? "; the calls inside a forced one are left to the JIT\n" : "\n", out);
    if (editor->overruled)
        fputs("the script's rules would have overruled this, so the options were added as later rules\n",
              out);
}

static void write_edited(struct editor *editor, const struct arguments *arguments, struct output output)
{
    inlay_builder *builder = tree_copy_header(editor->table);
    for (size_t i = 0; editor->overruled && i < editor->rule_count; i++)
        rewrite_add_rule(builder, &editor->rules[i]);
    struct held_text report;
    hold_text(&report);
    copy_rows(editor, builder, report.stream);
    add_exceptions(editor, builder, report.stream);
    summarise(editor, report.stream);
    rewrite_finish(arguments, builder, output, &report);
}

static int run_edit(const struct arguments *arguments)
{
    struct output output = output_of(arguments);
    struct editor editor = {0};
    editor.rules = selection_rules(arguments, &editor.rule_count);
    if (!editor.rule_count)
        cli_usage_error(arguments, "say what to change, with --inline or --noinline");
    inlay_table *table = cli_load(arguments, arguments->operands[0]);
    editor.table = table;
    editor.script = alignment_make(NULL, table, ALIGN_AS_LISTED);
    editor.matched = cli_calloc(editor.rule_count, sizeof *editor.matched);
    editor.changes = cli_calloc(editor.script.count, sizeof *editor.changes);

    for (uint32_t root = 1; root < editor.script.count; root = editor.script.rows[root].end)
        plan_root(&editor, root);
    bool matched = every_rule_matched(&editor);
    if (matched)
        write_edited(&editor, arguments, output);

    free(editor.exceptions);
    free(editor.changes);
    free(editor.matched);
    free(editor.rules);
    alignment_free(&editor.script);
    inlay_table_free(table);
    return matched ? EXIT_YES : EXIT_NO;
}

const struct command edit_command = {
    .name = "edit",
    .synopsis = "SCRIPT -o OUT (--inline PATTERN | --noinline PATTERN)... [OPTION]...",
    .summary = "force or veto inlines in a script",
    .description = "Changes every listed call that a pattern matches, in every variant and duplicate\n"
                   "of its method, and says what it changed. A forced call leaves the calls inside\n"
                   "it to the JIT; a vetoed one loses them. If a pattern matches no call, nothing is\n"
                   "written and the exit status is 1.\n\n" SELECTION_HELP,
    .examples = "inlay edit app.xml -o slow.xml --noinline 'Cart:Total'\n"
                "inlay edit app.xml -o fast.yaml --inline 'Pixel:Blend' --in 'Image:Draw' --at 42",
    .options = (const struct option_spec[]){OUTPUT_OPTION, SELECTION_OPTIONS, LENIENT_OPTION, {0}},
    .min_operands = 1,
    .max_operands = 1,
    .run = run_edit,
};
