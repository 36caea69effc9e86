/* A compilation that took a large part of the run, because of what was inlined into it. */
#include <inttypes.h>

#include "analysis/findings/general.h"
#include "base/text.h"
#include "model/tree.h"

/* Nobody waits for a shorter compilation, however short the run. */
enum { LEAST_MICROSECONDS = 25000, MICROSECONDS_PER_MILLISECOND = 1000, NANOSECONDS_PER_MICROSECOND = 1000 };

/* A veto saves compiling only if the callee is copied many times, since it must still be compiled once. */
enum { LEAST_COPIES = 4 };

static void examine_root(struct examination *exam, inlay_node root, uint32_t microseconds)
{
    const inlay_table *table = exam->table;
    struct cause cause = {.kind = REASON_BUDGET};
    const struct cause *earlier = NULL;
    cause_find_consumers(&cause, table, root, &earlier);
    const struct budget_consumer *largest = cause.consumers;
    if (!cause.consumer_count || largest->sites < LEAST_COPIES)
        return;

    uint64_t size = inlay_node_entry(table, root).il_size, inlines = 0;
    for (inlay_node node = root; (node = tree_next(table, root, node, NULL));) {
        inlay_entry call = inlay_node_entry(table, node);
        inlines += !(call.flags & INLAY_FAILED);
        size += call.flags & INLAY_FAILED ? 0 : call.il_size;
    }
    if (largest->il_size * 2 <= size)
        return;
    double samples = exam->run.samples * microseconds * NANOSECONDS_PER_MICROSECOND /
                     (double)exam->run.tree.all.nanoseconds;
    struct finding finding = {
        .node = largest->example,
        .title = strings_format(exam->texts, "%s takes long to compile, because of its inlines",
                                brief_method(exam, root)),
        .evidence = strings_format(
            exam->texts,
            "The %s spent %" PRIu32 " ms on it and its %s. %s is inlined at %s, and brings in %s.",
            exam->dialect->nouns.compiler, microseconds / MICROSECONDS_PER_MILLISECOND,
            counted(exam->texts, inlines, "inline"), brief_method(exam, largest->example),
            counted(exam->texts, largest->sites, "site"),
            dialect_size_label(exam->texts, exam->dialect, largest->il_size)),
        .cure = strings_format(exam->texts, "%s That saves time once in each process, and adds calls.",
                               cure_by_veto(exam, largest->example)),
        .share = samples,
        .gain = samples * (double)largest->il_size / (double)size * (largest->sites - 1) / largest->sites,
        .is_gain_known = true,
        .is_timed_exactly = true,
    };
    finding_veto(exam, &finding, largest->example);
    examination_report(exam, subject_method(exam, root), finding);
}

void diagnose_compile_time(struct examination *exam)
{
    const inlay_table *table = exam->table;
    if (exam->run.tree.all.nanoseconds == 0)
        return;
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root)) {
        uint32_t microseconds = run_number(&exam->run, root, FACT_COMPILE_MICROSECONDS);
        if (microseconds >= LEAST_MICROSECONDS && examination_has_chosen(exam, root))
            examine_root(exam, root, microseconds);
    }
}
