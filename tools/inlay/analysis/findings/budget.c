/* A root whose inlines used up its budget, so that small calls remain in it. */
#include "analysis/findings/general.h"
#include "base/memory.h"

static struct finding finding_for(struct examination *exam, const struct hot_call *hot)
{
    const struct budget_consumer *largest = hot->cause.consumers;
    struct finding finding = {
        .node = hot->call,
        .title = strings_format(exam->texts, "%s ran out of its budget for inlining",
                                brief_method(exam, hot->root)),
        .evidence = strings_format(
            exam->texts, "So %s remains a call. The largest inline is %s, which has %s with what it inlines.",
            brief_method(exam, hot->call), brief_method(exam, largest->example),
            dialect_size_label(exam->texts, exam->dialect, largest->il_size)),
        .cure = strings_format(exam->texts, "%s It is then compiled alone, with a budget of its own.",
                               cure_by_veto(exam, largest->example)),
        .share = hot->samples,
        .gain = hot->saving,
    };
    finding_veto(exam, &finding, largest->example);
    return finding;
}

void diagnose_budget(struct examination *exam)
{
    const struct cause **by_root =
        memory_zeroed(inlay_table_sizes(exam->table).nodes, sizeof(const struct cause *));
    for (struct hot_call *hot = exam->calls; hot < exam->calls + exam->call_count; hot++) {
        if (hot->is_explained || hot->cause.kind != REASON_BUDGET)
            continue;
        cause_find_consumers(&hot->cause, exam->table, hot->root, &by_root[hot->root]);
        if (!hot->cause.consumer_count)
            continue;
        hot->is_explained = true;
        examination_report(exam, subject_method(exam, hot->root), finding_for(exam, hot));
    }
    free(by_root);
}
