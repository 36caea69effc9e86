/* A root whose inlines used up its budget, so that calls remain in it. analysis/advice.h has the cure. */
#include "analysis/advice.h"
#include "analysis/findings/general.h"
#include "base/memory.h"

static bool is_over_budget(const struct hot_call *hot)
{
    return !hot->is_explained && hot->cause.kind == REASON_BUDGET;
}

static struct finding finding_for(struct examination *exam, const struct hot_call *hot, const char *evidence)
{
    return (struct finding){
        .node = hot->call,
        .title = strings_format(exam->texts, "%s ran out of its budget for inlining",
                                brief_method(exam, hot->root)),
        .evidence =
            strings_format(exam->texts, "So %s remains a call%s.", brief_method(exam, hot->call), evidence),
        .share = hot->samples,
        .gain = hot->saving,
    };
}

static void report_call_in_root(struct examination *exam, const struct hot_call *hot)
{
    struct finding finding = finding_for(exam, hot, "");
    finding.cure =
        strings_format(exam->texts, "%s A force directly in the compiled method is exempt from the budget.",
                       cure_by_force(exam, hot->call));
    finding_force_callee(exam, &finding, hot->call);
    examination_report(exam, subject_method(exam, hot->call), finding);
}

static void report_call_in_inline(struct examination *exam, const struct hot_call *hot,
                                  struct budget_cure cure, uint32_t calls_in_parent)
{
    const char *rule = cure.vetoed == inlay_node_parent(exam->table, hot->call)
                           ? "Only a force directly in the compiled method is exempt from the budget"
                           : "Nested forces use up the budget if an inline above them is not forced";
    struct finding finding = finding_for(
        exam, hot,
        strings_format(exam->texts, ", in the inlined %s. %s", brief_method(exam, cure.vetoed), rule));
    finding.gain -= fact_holds(exam->table, hot->call, FACT_IN_LOOP) ? 0 : finding.gain / calls_in_parent;
    finding.cure =
        strings_format(exam->texts, "%s It is then compiled alone.", cure_by_veto(exam, cure.vetoed));
    finding_veto(exam, &finding, cure.vetoed);
    if (cure.forced) {
        finding.cure = strings_format(exam->texts, "%s %s", finding.cure, cure_by_force(exam, hot->call));
        finding_force_callee(exam, &finding, hot->call);
    }
    examination_report(exam, subject_method(exam, cure.vetoed), finding);
}

/*
 * The samples of several calls of one method in a statement may all have gone to the first. Without source
 * lines, any such calls may be in one statement.
 */
static uint32_t count_like_calls(struct examination *exam, inlay_node call)
{
    const inlay_table *table = exam->table;
    uint32_t count = 0, line = run_number(&exam->run, call, FACT_CALL_LINE);
    for (inlay_node other = call; other; other = inlay_node_next(table, other))
        count += inlay_node_entry(table, other).flags & INLAY_FAILED &&
                 subject_method(exam, other) == subject_method(exam, call) &&
                 run_number(&exam->run, other, FACT_CALL_LINE) == line;
    return count;
}

void diagnose_budget(struct examination *exam)
{
    uint32_t *calls_in = memory_zeroed(inlay_table_sizes(exam->table).nodes, sizeof *calls_in);
    for (const struct hot_call *hot = exam->calls; hot < exam->calls + exam->call_count; hot++)
        calls_in[inlay_node_parent(exam->table, hot->call)] += is_over_budget(hot);
    for (struct hot_call *hot = exam->calls; hot < exam->calls + exam->call_count; hot++) {
        if (!is_over_budget(hot))
            continue;
        hot->is_explained = true;
        uint32_t calls_in_parent = calls_in[inlay_node_parent(exam->table, hot->call)];
        if (calls_in_parent == 1)
            calls_in_parent = count_like_calls(exam, hot->call);
        struct budget_cure cure = budget_cure_for(exam->script, hot->call, &hot->cause, calls_in_parent > 1);
        if (cure.vetoed)
            report_call_in_inline(exam, hot, cure, calls_in_parent);
        else if (cure.forced)
            report_call_in_root(exam, hot);
    }
    free(calls_in);
}
