#include "hosts/dotnet/sampling/recorded_samples.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "base/keyed.h"
#include "base/memory.h"
#include "base/message.h"
#include "dialects/dotnet/owners.h"
#include "hosts/dotnet/benchmarks/harness_frames.h"
#include "hosts/dotnet/benchmarks/harness_log.h"
#include "model/cases.h"
#include "model/facts.h"
#include "model/tree.h"

/* The samples of a process that has compiled nothing have no recording to be kept in. */
static bool read_samples(struct raw_samples *samples, struct recording *recording,
                         struct recording_part *part)
{
    LOCAL_STRINGS(strings);
    FILE *file = fopen(strings_format(strings, "%s" SAMPLES_ENDING, part->process->stem), "re");
    if (!file)
        return false;
    *samples = raw_samples_read(file);
    fclose(file);
    if (samples->trouble)
        say("warning: the CPU time of %s was %s: %s", escaped(strings, part->process->program),
            samples->stack_count ? "sampled only in part" : "not sampled",
            escaped(strings, samples->trouble));
    return recording_table(recording, part) != NULL;
}

/* The run's folder has a name of its own. */
static void name_run(struct time_tree *tree, const char *stem)
{
    LOCAL_STRINGS(strings);
    uint64_t key = key_of_bytes(stem, (size_t)(basename(stem) - stem));
    time_tree_set_run(tree, strings_format(strings, "%016" PRIx64, key));
}

static void state_totals(struct annotations *annotations, const struct sampled_run *run)
{
    double all = (double)run->nanoseconds, outside = all - (double)run->compiled_nanoseconds;
    fact_set_number(annotations, INLAY_SCRIPT, FACT_SAMPLES, 0);
    fact_set_number(annotations, INLAY_SCRIPT, FACT_SAMPLES_OUTSIDE, 0);
    fact_set_samples(annotations, INLAY_SCRIPT, FACT_SAMPLES, all / run->nanoseconds_per_sample);
    fact_set_samples(annotations, INLAY_SCRIPT, FACT_SAMPLES_OUTSIDE, outside / run->nanoseconds_per_sample);
}

/* Processes whose `samples` are NULL take no part. */
static void explain_together(const struct sampled_process *processes, size_t count, struct sampled_run run)
{
    double taken = 0, seen = 0;
    for (size_t i = 0; i < count; i++) {
        const struct raw_samples *samples = processes[i].samples;
        for (size_t at = 0; samples && at < samples->stack_count; at++) {
            taken += (double)samples->stacks[at].count;
            seen += (double)samples->stacks[at].nanoseconds;
        }
        run.nanoseconds += samples ? samples->nanoseconds : 0;
    }
    /* With no sample, any time comes to none. */
    run.nanoseconds_per_sample = seen > 0 ? seen / taken : (double)UINT64_MAX;

    for (size_t i = 0; i < count; i++) {
        if (!processes[i].samples)
            continue;
        samples_explain(&processes[i], &run);
        state_totals(processes[i].annotations, &run);
        name_run(run.tree, processes[i].journal->stem);
    }
}

/* ---- The cases of a benchmark ---- */

#define EVERY_CASE SIZE_MAX

static bool is_of_case(const struct measured_period *it, size_t process, size_t number)
{
    return it->process == process && (number == EVERY_CASE || it->case_number == number);
}

static bool runs_case(const struct harness_log *log, size_t process, size_t number)
{
    for (size_t i = 0; i < log->period_count; i++)
        if (is_of_case(&log->periods[i], process, number))
            return true;
    return false;
}

/* The result borrows all but its stacks, which the caller frees. It has no time that no stack stands for. */
static struct raw_samples measured_samples(const struct raw_samples *all, const struct harness_log *log,
                                           size_t process, size_t number)
{
    struct raw_samples some = {.stacks = memory_zeroed(all->stack_count, sizeof *some.stacks),
                               .callers = all->callers,
                               .mappings = all->mappings,
                               .caller_count = all->caller_count,
                               .mapping_count = all->mapping_count};
    for (const struct raw_stack *stack = all->stacks; stack < all->stacks + all->stack_count; stack++) {
        size_t i = 0;
        while (i < log->period_count &&
               !(log->periods[i].period == stack->period && is_of_case(&log->periods[i], process, number)))
            i++;
        if (i == log->period_count)
            continue;
        some.stacks[some.stack_count++] = *stack;
        some.nanoseconds += stack->nanoseconds;
    }
    return some;
}

static bool is_of_program(const inlay_table *table, inlay_node root)
{
    struct root_origin origin = {inlay_node_entry(table, root), node_assembly(table, root), NULL};
    return dotnet_root_owner(&origin) != ROOT_OF_LIBRARY &&
           !is_of_harness(origin.entry.name, origin.assembly);
}

/*
 * A case has the program's own methods, and every tier of each method that it has samples in. Most of the
 * other methods were compiled for the harness.
 */
static void add_roots(struct recording_part *part, size_t number, const struct annotations *facts)
{
    const inlay_table *table = part->table;
    size_t node_count = inlay_table_sizes(table).nodes, count = 0;
    bool *has_facts = memory_zeroed(node_count, sizeof *has_facts);
    struct keyed *sampled = memory_zeroed(node_count, sizeof *sampled);
    annotations_mark_nodes(facts, has_facts);
    for (inlay_node node = INLAY_SCRIPT + 1; node < node_count; node++)
        if (has_facts[node])
            sampled[count++] =
                (struct keyed){inlay_node_entry(table, tree_root(table, node)).method.id, node};
    keyed_sort(sampled, count);
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root)) {
        uint64_t id = inlay_node_entry(table, root).method.id;
        size_t at = keyed_find(sampled, count, id);
        if ((at < count && sampled[at].key == id) || is_of_program(table, root))
            case_add_root(&part->annotations, number, root);
    }
    free(sampled);
    free(has_facts);
}

static void keep_facts(struct recording_part *part, size_t number, struct annotations *facts)
{
    /* The methods were compiled before the measured iterations. */
    annotations_drop(facts, FACT_COMPILE_MICROSECONDS.key);
    if (number == EVERY_CASE) {
        annotations_add_prefixed(&part->annotations, facts, "");
        return;
    }
    case_add_facts(&part->annotations, number, facts);
    add_roots(part, number, facts);
}

static void explain_case(struct recording *recording, const struct sampled_process *whole,
                         const struct harness_log *log, size_t number)
{
    size_t count = recording->count;
    struct sampled_process *processes = memory_zeroed(count, sizeof *processes);
    struct raw_samples *samples = memory_zeroed(count, sizeof *samples);
    struct annotations *facts = memory_zeroed(count, sizeof *facts);
    for (size_t i = 0; i < count; i++) {
        if (!whole[i].samples || !runs_case(log, i, number))
            continue;
        samples[i] = measured_samples(whole[i].samples, log, i, number);
        processes[i] = whole[i];
        processes[i].samples = &samples[i];
        processes[i].annotations = &facts[i];
    }
    struct time_tree *tree = number == EVERY_CASE ? &recording->time : &recording->cases[number].time;
    explain_together(processes, count, (struct sampled_run){.tree = tree});
    for (size_t i = 0; i < count; i++) {
        if (processes[i].samples)
            keep_facts(&recording->parts[i], number, &facts[i]);
        annotations_free(&facts[i]);
        free(samples[i].stacks);
    }
    free(facts);
    free(samples);
    free(processes);
}

static void explain_cases(struct recording *recording, const struct sampled_process *processes,
                          const struct harness_log *log)
{
    recording->cases = memory_zeroed(log->case_count, sizeof *recording->cases);
    recording->case_count = log->case_count;
    explain_case(recording, processes, log, EVERY_CASE);
    for (size_t i = 0; i < log->case_count; i++) {
        recording->cases[i].name = text_format("%s", log->cases[i].result.name);
        explain_case(recording, processes, log, i);
    }
}

/* ---- The run ---- */

static bool was_sampled(const struct recording *recording)
{
    LOCAL_STRINGS(strings);
    for (size_t i = 0; i < recording->count; i++)
        if (access(strings_format(strings, "%s" SAMPLES_ENDING, recording->parts[i].process->stem), F_OK) ==
            0)
            return true;
    return false;
}

void dotnet_add_samples(struct recording *recording, const struct recording_pdbs *pdbs)
{
    if (!was_sampled(recording))
        return;
    struct harness_log log = harness_log_read(recording->journals);
    struct raw_samples *samples = memory_zeroed(recording->count, sizeof *samples);
    struct sampled_process *processes = memory_zeroed(recording->count, sizeof *processes);
    for (size_t i = 0; i < recording->count; i++) {
        struct recording_part *part = &recording->parts[i];
        if (harness_log_leaves_out(&log, i))
            recording_leave_out(part);
        else if (read_samples(&samples[i], recording, part))
            processes[i] = (struct sampled_process){&samples[i], part->process, part->table,
                                                    &pdbs->processes[i], &part->annotations};
        if (log.case_count && processes[i].samples)
            harness_frames_remove(&samples[i], &processes[i]);
    }
    if (log.case_count)
        explain_cases(recording, processes, &log);
    else
        explain_together(
            processes, recording->count,
            (struct sampled_run){.tree = &recording->time, .names_processes = recording->hooked != 1});
    for (size_t i = 0; i < recording->count; i++)
        raw_samples_free(&samples[i]);
    free(processes);
    free(samples);
    harness_log_free(&log);
}
