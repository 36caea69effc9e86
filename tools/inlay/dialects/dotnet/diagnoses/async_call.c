/* An async method that usually finishes without waiting, and so sets up its state machine for nothing. */
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "dialects/dotnet/diagnoses/diagnoses.h"
#include "model/tree.h"

/* Suspending costs far more than starting, so this little time in it means that it is rare. */
static const double most_suspending_per_start = 0.25;

static bool is_named(struct examination *exam, inlay_node node, const char *part)
{
    const char *name = inlay_node_entry(exam->table, node).name;
    return name && strstr(name, part);
}

static bool starts_state_machine(struct examination *exam, inlay_node call)
{
    return fact_modifiers(exam->table, call) & MODIFIER_ASYNC &&
           is_named(exam, inlay_node_parent(exam->table, call), "AsyncMethodBuilderCore:Start");
}

static bool suspends(struct examination *exam, inlay_node node)
{
    return is_named(exam, node, ":AwaitUnsafeOnCompleted") || is_named(exam, node, ":AwaitOnCompleted");
}

static double samples_suspending(struct examination *exam, inlay_node machine)
{
    double samples = 0;
    for (inlay_node node = machine; (node = tree_next(exam->table, machine, node, NULL));)
        if (suspends(exam, node) && !suspends(exam, inlay_node_parent(exam->table, node)))
            samples += run_number(&exam->run, node, FACT_TOTAL_SAMPLES);
    return samples;
}

/* The time in the builder's Start, but for that in the method's body. */
static double samples_starting(struct examination *exam, inlay_node call)
{
    inlay_node start = inlay_node_parent(exam->table, call);
    return fmax(0, (double)run_number(&exam->run, start, FACT_TOTAL_SAMPLES) -
                       run_number(&exam->run, call, FACT_TOTAL_SAMPLES));
}

/* `starts` are the hot calls of one state machine. */
static void examine_machine(struct examination *exam, const struct keyed *starts, size_t count)
{
    inlay_node call = exam->calls[starts->index].call;
    struct finding finding = {.node = call, .is_gain_known = true};
    double starting = 0;
    for (size_t i = 0; i < count; i++) {
        const struct hot_call *hot = &exam->calls[starts[i].index];
        starting += samples_starting(exam, hot->call);
        finding.share += hot->samples;
        finding.gain += hot->saving;
    }
    if (samples_suspending(exam, (inlay_node)starts->key) > starting * most_suspending_per_start)
        return;
    finding.share += starting;
    finding.gain += starting;
    finding.place = source_of_definition(exam->table, call);
    finding.title = strings_format(exam->texts, "%s is async, but seldom waits", brief_method(exam, call));
    finding.evidence = strings_format(
        exam->texts,
        "Starting its state machine takes %s of the time, and suspending it takes little or none. The "
        "compiler wraps the body of every async method in a try of its own, so that is never inlined.",
        brief_share(exam, starting));
    finding.cure = "Answer the common case in a method that is not async and returns a completed task, and "
                   "call an async method only for the case that waits.";
    examination_report(exam, subject_method(exam, call), finding);
}

void diagnose_async_call(struct examination *exam)
{
    struct keyed *starts = memory_zeroed(exam->call_count, sizeof *starts);
    size_t count = 0;
    for (uint32_t i = 0; i < exam->call_count; i++) {
        struct hot_call *hot = &exam->calls[i];
        if (hot->is_explained || hot->is_missed_guess || !starts_state_machine(exam, hot->call))
            continue;
        hot->is_explained = true;
        inlay_node machine = run_root_of(&exam->run, hot->call);
        if (machine && run_is_users(&exam->run, hot->call))
            starts[count++] = (struct keyed){machine, i};
    }
    keyed_sort(starts, count);
    for (size_t at = 0, length = 0; at < count; at += length) {
        length = keyed_run(starts + at, count - at);
        examine_machine(exam, starts + at, length);
    }
    free(starts);
}
