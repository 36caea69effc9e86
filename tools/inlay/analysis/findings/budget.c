/*
 * A root whose inlines used up its budget, so that calls remain in it. Only a force directly in a root is
 * exempt from the budget, so each cure makes the call such a one. To veto some large inline is no cure: that
 * inline is then compiled alone, with a budget that is as small as its own code.
 */
#include "analysis/findings/general.h"
#include "base/memory.h"

static bool is_over_budget(const struct hot_call *hot)
{
    return !hot->is_explained && hot->cause.kind == REASON_BUDGET;
}

static bool is_forced(struct examination *exam, inlay_node call)
{
    return method_traits(exam->script, call).has_force_attribute;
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

static void examine_call_in_root(struct examination *exam, const struct hot_call *hot)
{
    if (hot->cause.force != FORCE_HELPS || is_forced(exam, hot->call))
        return;
    struct finding finding = finding_for(exam, hot, "");
    finding.cure =
        strings_format(exam->texts, "%s A force directly in the compiled method is exempt from the budget.",
                       cure_by_force(exam, hot->call));
    finding_force_callee(exam, &finding, hot->call);
    examination_report(exam, subject_method(exam, hot->call), finding);
}

/* The cure adds one call, of the parent, so it pays only if that saves several. */
static void examine_call_in_inline(struct examination *exam, const struct hot_call *hot,
                                   uint32_t calls_in_parent)
{
    bool is_in_loop = fact_holds(exam->table, hot->call, FACT_IN_LOOP);
    if ((calls_in_parent < 2 && !is_in_loop) || fact_text(exam->table, hot->call, FACT_OBSTACLE))
        return;
    inlay_node parent = inlay_node_parent(exam->table, hot->call);
    struct finding finding = finding_for(
        exam, hot,
        strings_format(
            exam->texts,
            ", in the inlined %s. Only a force directly in the compiled method is exempt from the budget",
            brief_method(exam, parent)));
    finding.gain -= is_in_loop ? 0 : finding.gain / calls_in_parent;
    finding.cure = strings_format(exam->texts, "%s It is then compiled alone.", cure_by_veto(exam, parent));
    finding_veto(exam, &finding, parent);
    if (!is_forced(exam, hot->call)) {
        finding.cure = strings_format(exam->texts, "%s %s", finding.cure, cure_by_force(exam, hot->call));
        finding_force_callee(exam, &finding, hot->call);
    }
    examination_report(exam, subject_method(exam, parent), finding);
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
        inlay_node parent = inlay_node_parent(exam->table, hot->call);
        if (parent == hot->root)
            examine_call_in_root(exam, hot);
        else
            examine_call_in_inline(exam, hot, calls_in[parent]);
    }
    free(calls_in);
}
