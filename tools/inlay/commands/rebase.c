/* inlay rebase: gives a recording of rebuilt code the decisions of an older script. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/rewrite.h"
#include "cli/rule_options.h"
#include "compare/alignment.h"
#include "model/tree.h"
#include "report/call_path.h"

enum { LINES_OF_A_KIND = 10 };

enum fate {
    OMITTED, /* it is not in the result */
    KEPT,    /* as the new script has it, with the rows below it decided in turn */
    COPIED,  /* as the new script has it, with all that is below it there */
    FORCED,
    VETOED
};

struct plan {
    enum fate fate;
    bool borrowed; /* it lies in a forced call, so its new node is from elsewhere in the script */
    bool changed;  /* it or a call below it */
    inlay_node copy;
};

struct rebase {
    struct alignment scripts;
    struct plan *plans; /* by row */
    bool verbose;
    bool old_lists_failures;
    uint64_t old_methods, paired_methods, carried, forced, vetoed, doubts, lost_calls, lost_methods;
};

/* ---- Deciding ---- */

static bool lists_failures(const inlay_table *table)
{
    uint32_t count = inlay_table_sizes(table).nodes;
    for (inlay_node node = 0; node < count; node++)
        if (inlay_node_entry(table, node).flags & INLAY_FAILED)
            return true;
    return false;
}

/*
 * Whether the old script knew of the calls that it leaves out. One that lists only inlines has no other way
 * to refuse, so it is believed unless the code changed; but an empty root may just not have been optimised.
 */
static bool omits_on_purpose(const struct rebase *rebase, const struct row *row, const inlay_entry *caller)
{
    const struct method_index *scripts = rebase->scripts.scripts;
    if (caller->il_size)
        return pair_has_same_body(scripts, row->pair.node);
    return !rebase->old_lists_failures &&
           (row->depth > 0 || inlay_node_child(scripts[OLD].table, row->pair.node[OLD]));
}

/* Whether the old script vetoes calls here by leaving them out. Each that it lists must still be there. */
static bool vetoes_by_silence(const struct rebase *rebase, uint32_t parent)
{
    const struct alignment *scripts = &rebase->scripts;
    const struct row *rows = scripts->rows;
    inlay_entry caller = alignment_entry(scripts, parent, OLD);
    if (!rows[parent].inlined[OLD] || !omits_on_purpose(rebase, &rows[parent], &caller) ||
        !refuses_unlisted_calls(scripts->scripts[OLD].table, &caller))
        return false;
    for (uint32_t row = parent + 1; row < rows[parent].end; row = rows[row].end)
        if (!rows[row].pair.node[NEW] && rows[row].pair.kind != PAIR_REPEAT)
            return false;
    return true;
}

static enum fate fate_of(const struct row *row, bool borrowed, bool silence_vetoes)
{
    if (!row->pair.node[NEW] || row->pair.again)
        return OMITTED;
    if (row->pair.kind != PAIR_SURE || !row->pair.node[OLD]) {
        if (borrowed)
            return OMITTED;
        return row->pair.kind == PAIR_SURE && silence_vetoes && row->inlined[NEW] ? VETOED : COPIED;
    }
    if (row->inlined[OLD] == row->inlined[NEW])
        return KEPT;
    return row->inlined[OLD] ? FORCED : VETOED;
}

static void plan_below(struct rebase *rebase, uint32_t parent)
{
    const struct row *rows = rebase->scripts.rows;
    struct plan *above = &rebase->plans[parent];
    bool silence_vetoes = vetoes_by_silence(rebase, parent);
    for (uint32_t row = parent + 1; row < rows[parent].end; row = rows[row].end) {
        struct plan *plan = &rebase->plans[row];
        plan->borrowed = above->borrowed || above->fate == FORCED;
        plan->fate = fate_of(&rows[row], plan->borrowed, silence_vetoes);
        plan->changed = plan->fate == FORCED || plan->fate == VETOED;
        if (plan->fate == KEPT || plan->fate == FORCED)
            plan_below(rebase, row);
        above->changed |= plan->changed;
    }
}

/* ---- Building ---- */

static inlay_builder *rebased_header(const inlay_table *old, const inlay_table *new)
{
    inlay_builder *builder = tree_copy_header(new);
    inlay_entry stated = inlay_node_entry(old, INLAY_SCRIPT);
    inlay_entry script = inlay_node_entry(new, INLAY_SCRIPT);
    if (stated.unlisted_methods)
        script.unlisted_methods = stated.unlisted_methods;
    if (stated.unlisted_calls)
        script.unlisted_calls = stated.unlisted_calls;
    rewrite_fallbacks(builder, &script);
    inlay_rule rule;
    for (uint32_t i = 0; (rule = inlay_table_rule(old, i)).callee; i++)
        rewrite_add_rule(builder, &rule);
    return builder;
}

static bool is_edit(const inlay_entry *entry)
{
    return entry->reason &&
           (strcmp(entry->reason, REASON_EDIT_FORCED) == 0 || strcmp(entry->reason, REASON_EDIT_VETOED) == 0);
}

/* The new script's identity and offset, with the old one's decision. */
static inlay_node add_row(struct rebase *rebase, inlay_builder *builder, uint32_t at)
{
    const struct row *row = &rebase->scripts.rows[at];
    const struct plan *plan = &rebase->plans[at];
    const struct method_index *scripts = rebase->scripts.scripts;
    inlay_node parent = rebase->plans[row->parent].copy;
    if (plan->fate == COPIED)
        return tree_copy(builder, parent, scripts[NEW].table, row->pair.node[NEW]);

    inlay_entry old = alignment_entry(&rebase->scripts, at, OLD);
    inlay_entry entry = alignment_entry(&rebase->scripts, at, NEW);
    if (plan->fate != KEPT)
        rewrite_flip(&entry, row->pair.node[OLD] ? old.reason : "not listed before the rebase");
    else if (is_edit(&old))
        entry.reason = old.reason;
    if (old.unlisted_calls && row->inlined[OLD])
        entry.unlisted_calls = old.unlisted_calls;
    entry.flags |= old.flags & INLAY_COLLECT_DATA;
    if (row->depth == 0)
        return rewrite_root(builder, scripts[NEW].table, row->pair.node[NEW], &entry, plan->changed);

    /* A call's attributes tell how it was decided. */
    enum side decider = plan->fate != KEPT && row->pair.node[OLD] ? OLD : NEW;
    return tree_copy_node(builder, parent, scripts[decider].table, row->pair.node[decider], &entry);
}

/* ---- Reporting ---- */

/* Counts a line of some kind, and says whether to print it. What someone edited is always printed. */
static bool worth_a_line(const struct rebase *rebase, uint64_t *count, uint32_t row)
{
    if (++*count <= LINES_OF_A_KIND || rebase->verbose)
        return true;
    for (uint32_t below = row; below < rebase->scripts.rows[row].end; below++) {
        inlay_entry old = alignment_entry(&rebase->scripts, below, OLD);
        if (is_edit(&old))
            return true;
    }
    return false;
}

static void report_doubt(struct rebase *rebase, uint32_t row)
{
    const struct pair *pair = &rebase->scripts.rows[row].pair;
    rebase->doubts++;
    inlay_entry entry = alignment_describe(&rebase->scripts, row);
    char *callee = cli_method_label(&entry);
    char *caller = alignment_path(&rebase->scripts, rebase->scripts.rows[row].parent);
    if (pair->calls[OLD] == pair->calls[NEW])
        cli_say("warning: %s: the calls of %s and its overloads changed; their decisions were not carried",
                caller, callee);
    else
        cli_say("warning: %s: the number of calls of %s changed from %" PRIu32 " to %" PRIu32
                "; their decisions were not carried",
                caller, callee, pair->calls[OLD], pair->calls[NEW]);
    free(caller);
    free(callee);
}

static void report_loss(struct rebase *rebase, uint32_t at)
{
    const struct row *row = &rebase->scripts.rows[at];
    bool is_root = row->depth == 0;
    bool decides = is_root ? row->end > at + 1
                           : !(alignment_entry(&rebase->scripts, at, OLD).flags & INLAY_UNIDENTIFIED) ||
                                 row->inlined[OLD];
    if (!decides || !worth_a_line(rebase, is_root ? &rebase->lost_methods : &rebase->lost_calls, at))
        return;
    char *path = alignment_path(&rebase->scripts, at);
    cli_say("warning: %s: %s", path,
            is_root ? "no method of the new script is clearly this one" : "the new script has no such call");
    free(path);
}

static void report_row(struct rebase *rebase, uint32_t at, FILE *out)
{
    const struct row *row = &rebase->scripts.rows[at];
    const struct plan *plan = &rebase->plans[at];
    if (row->pair.calls[OLD])
        report_doubt(rebase, at);
    if (row->pair.kind == PAIR_SURE && !row->pair.node[NEW])
        report_loss(rebase, at);
    if (plan->fate == OMITTED || plan->fate == COPIED || row->depth == 0)
        return;
    rebase->carried++;
    if (plan->fate == KEPT ||
        !worth_a_line(rebase, plan->fate == FORCED ? &rebase->forced : &rebase->vetoed, at))
        return;
    char *path = alignment_path(&rebase->scripts, at);
    fprintf(out, "%s %s\n", plan->fate == FORCED ? "forced" : "vetoed", path);
    free(path);
}

static void warn_of_placed_rules(const inlay_table *old)
{
    inlay_rule rule;
    for (uint32_t i = 0; (rule = inlay_table_rule(old, i)).callee; i++) {
        if (!rule.has_offset)
            continue;
        char *label = selection_label(&rule);
        cli_say("warning: the rule %s was kept as it is; check that its offset is still right", label);
        free(label);
    }
}

static void summarise(const struct rebase *rebase, FILE *out)
{
    fprintf(out,
            "paired %" PRIu64 " of %" PRIu64 " method%s and carried %" PRIu64
            " decision%s, which force %" PRIu64 " call%s and veto %" PRIu64 "\n",
            rebase->paired_methods, rebase->old_methods, plural(rebase->old_methods), rebase->carried,
            plural(rebase->carried), rebase->forced, plural(rebase->forced), rebase->vetoed);
    if (rebase->lost_methods || rebase->lost_calls || rebase->doubts)
        fprintf(out,
                "not carried: %" PRIu64 " method%s and %" PRIu64 " call%s not found, %" PRIu64
                " callee%s whose calls changed\n",
                rebase->lost_methods, plural(rebase->lost_methods), rebase->lost_calls,
                plural(rebase->lost_calls), rebase->doubts, plural(rebase->doubts));
    if (!rebase->verbose && (rebase->forced > LINES_OF_A_KIND || rebase->vetoed > LINES_OF_A_KIND ||
                             rebase->lost_methods > LINES_OF_A_KIND || rebase->lost_calls > LINES_OF_A_KIND))
        fputs("--verbose lists them all\n", out);
}

static void count_methods(struct rebase *rebase)
{
    const struct row *rows = rebase->scripts.rows;
    bool *counted = cli_calloc(inlay_table_sizes(rebase->scripts.scripts[OLD].table).nodes, sizeof *counted);
    for (uint32_t root = 1; root < rebase->scripts.count; root = rows[root].end) {
        const struct pair *pair = &rows[root].pair;
        if (!pair->node[OLD] || pair->kind == PAIR_REPEAT || counted[pair->node[OLD]])
            continue;
        counted[pair->node[OLD]] = true;
        rebase->old_methods++;
        rebase->paired_methods += pair->node[NEW] != INLAY_NONE;
    }
    free(counted);
}

static void write_rebased(struct rebase *rebase, const struct arguments *arguments, struct output output)
{
    const inlay_table *old = rebase->scripts.scripts[OLD].table;
    inlay_builder *builder = rebased_header(old, rebase->scripts.scripts[NEW].table);
    struct held_text report;
    hold_text(&report);
    plan_below(rebase, 0);
    for (uint32_t row = 1; row < rebase->scripts.count;) {
        struct plan *plan = &rebase->plans[row];
        if (plan->fate != OMITTED)
            plan->copy = add_row(rebase, builder, row);
        report_row(rebase, row, report.stream);
        row = plan->fate == KEPT || plan->fate == FORCED ? row + 1 : rebase->scripts.rows[row].end;
    }
    warn_of_placed_rules(old);
    summarise(rebase, report.stream);
    rewrite_finish(arguments, builder, output, &report);
}

static int run_rebase(const struct arguments *arguments)
{
    struct output output = output_of(arguments);
    inlay_table *tables[SIDES];
    load_both(arguments, arguments->operands[OLD], arguments->operands[NEW], tables);
    struct rebase rebase = {.scripts = alignment_make(tables[OLD], tables[NEW], ALIGN_BORROWING_BODIES),
                            .verbose = cli_has(arguments, "verbose"),
                            .old_lists_failures = lists_failures(tables[OLD])};
    rebase.plans = cli_calloc(rebase.scripts.count, sizeof *rebase.plans);

    count_methods(&rebase);
    bool related = rebase.paired_methods || !rebase.old_methods;
    if (related)
        write_rebased(&rebase, arguments, output);
    else
        cli_say("the scripts have no method in common, so nothing was written");

    free(rebase.plans);
    alignment_free(&rebase.scripts);
    inlay_table_free(tables[OLD]);
    inlay_table_free(tables[NEW]);
    return related ? EXIT_YES : EXIT_NO;
}

const struct command rebase_command = {
    .name = "rebase",
    .synopsis = "OLD NEW -o OUT [--verbose]",
    .summary = "carry a script's decisions onto a recording of rebuilt code",
    .description = "A rebuild moves tokens and offsets, so an old script stops matching. This writes\n"
                   "NEW, a fresh recording, with OLD's decisions, rules and fallbacks. OLD may also\n"
                   "be a Checked JIT's dump, whose offsets are those of statements.\n\n"
                   "Methods are paired by name, ignoring the numbers that a compiler makes up, and\n"
                   "calls as the n-th of their callee. Where the number of such calls changed, NEW's\n"
                   "decisions stay and a warning says so. The exit status is 1 if the scripts have\n"
                   "no method in common.",
    .examples = "inlay record -o fresh.xml -- dotnet app.dll\n"
                "inlay rebase tuned.xml fresh.xml -o tuned.xml",
    .options =
        (const struct option_spec[]){
            OUTPUT_OPTION,
            {"verbose", 'v', NULL, "list every change, and all that was not found"},
            LENIENT_OPTION,
            {0},
        },
    .min_operands = 2,
    .max_operands = 2,
    .run = run_rebase,
};
