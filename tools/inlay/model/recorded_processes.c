#include "model/recorded_processes.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/keyed.h"
#include "base/memory.h"
#include "model/cases.h"
#include "model/compilations.h"
#include "model/facts.h"
#include "model/time/stored_time.h"
#include "model/time/window_facts.h"

const char *recorded_process_label(struct strings *strings, const char *program, int pid)
{
    return strings_format(strings, "%s (%d)", program, pid);
}

const char *recorded_process_name(const char *label)
{
    return basename(label);
}

uint32_t process_top(struct time_tree *tree, const char *label)
{
    struct time_frame frame = {FRAME_THREAD, TIME_UNEXPLAINED, .name = recorded_process_name(label)};
    return time_tree_step(tree, TIME_TOP, time_tree_frame(tree, &frame), 0);
}

bool tree_has_processes(const struct time_tree *tree)
{
    for (size_t i = 0; i < tree->frame_count; i++)
        if (tree->frames[i].role == FRAME_THREAD)
            return true;
    return false;
}

size_t processes_list(const inlay_table *table, const char **labels, size_t most)
{
    size_t count = 0;
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root && count < most;
         root = inlay_node_next(table, root)) {
        const char *label = fact_text(table, root, FACT_PROCESS);
        size_t known = 0;
        while (label && known < count && strcmp(labels[known], label) != 0)
            known++;
        if (label && known == count)
            labels[count++] = label;
    }
    return count;
}

/* ---- Extracting ---- */

/* Returns the part of the time that is left. */
static double clear_other_processes(struct time_tree *tree, const char *label)
{
    uint32_t top = process_top(tree, label);
    bool *is_its = memory_zeroed(tree->node_count, sizeof *is_its);
    uint64_t left = 0;
    for (uint32_t i = 1; i < tree->node_count; i++) {
        is_its[i] = i == top || is_its[tree->nodes[i].parent];
        if (!is_its[i])
            tree->nodes[i].own = (struct time_amount){0};
        left += tree->nodes[i].own.nanoseconds;
    }
    free(is_its);
    return left ? (double)left / (double)tree->all.nanoseconds : 0;
}

/* Machine code does not name its process, so that of a method which several compiled alike is left out. */
static void store_tree(const struct time_tree *tree, struct builder *builder)
{
    struct keyed *order = memory_zeroed(tree->code_count, sizeof *order);
    for (uint32_t i = 0; i < tree->code_count; i++)
        order[i] = (struct keyed){key_with(tree->codes[i].frame, tree->codes[i].size), i};
    keyed_sort(order, tree->code_count);
    struct time_tree kept = *tree;
    kept.codes = memory_zeroed(tree->code_count, sizeof *kept.codes);
    kept.code_count = 0;
    for (size_t at = 0, run = 0; at < tree->code_count; at += run) {
        run = keyed_run(order + at, tree->code_count - at);
        if (run == 1)
            kept.codes[kept.code_count++] = tree->codes[order[at].index];
    }
    time_tree_store(&kept, builder);
    free(kept.codes);
    free(order);
}

/* Without stacks of its own, a process has only the samples in its roots. */
static void add_time(struct builder *builder, const inlay_table *table, const char *label, uint64_t in_roots)
{
    LOCAL_STRINGS(strings);
    struct time_tree tree = {0};
    uint64_t samples = in_roots;
    if (time_tree_load(&tree, table) && tree_has_processes(&tree)) {
        double part = clear_other_processes(&tree, label);
        samples =
            (uint64_t)fmax((double)in_roots, round(part * (double)compilation_samples(table, INLAY_SCRIPT)));
        store_tree(&tree, builder);
    }
    time_tree_free(&tree);
    if (!samples)
        return;
    builder_set_attribute(builder, INLAY_SCRIPT, FACT_SAMPLES.key,
                          strings_format(strings, "%" PRIu64, samples));
    builder_set_attribute(builder, INLAY_SCRIPT, FACT_SAMPLES_OUTSIDE.key,
                          strings_format(strings, "%" PRIu64, samples - in_roots));
}

static bool is_same_in_every_process(const char *key)
{
    return !is_time_tree_attribute(key) && !is_case_attribute(key) && is_not_sampled(key);
}

inlay_table *process_extract(const inlay_table *table, const char *label, inlay_error *error)
{
    struct builder builder;
    uint64_t in_roots = 0;
    builder_begin_with_attributes(&builder, table, is_same_in_every_process);
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root)) {
        const char *its = fact_text(table, root, FACT_PROCESS);
        if (!its || strcmp(its, label) != 0)
            continue;
        builder_copy_tree(&builder, INLAY_SCRIPT, table, root);
        in_roots += compilation_samples(table, root);
    }
    add_time(&builder, table, label, in_roots);
    return builder_finish(&builder, error);
}
