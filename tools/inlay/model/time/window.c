#include "model/time/window.h"

#include <string.h>

#include "base/keyed.h"
#include "base/memory.h"
#include "base/message.h"
#include "model/cases.h"
#include "model/compilations.h"
#include "model/facts.h"
#include "model/method_index.h"
#include "model/recorded_processes.h"
#include "model/time/stored_time.h"
#include "model/time/window_facts.h"
#include "model/tree.h"

/* ---- Stacks ---- */

/* A stack that is named better in the later snapshot is missing there, so no difference may be negative. */
static void subtract(struct time_amount *from, struct time_amount amount)
{
    from->nanoseconds -= amount.nanoseconds < from->nanoseconds ? amount.nanoseconds : from->nanoseconds;
    from->samples -= amount.samples < from->samples ? amount.samples : from->samples;
}

/* The number that each of the earlier frames has in the later tree. The caller frees the array. */
static uint32_t *carry_frames(struct time_tree *later, const struct time_tree *earlier)
{
    uint32_t *frames = memory_zeroed(earlier->frame_count, sizeof *frames);
    for (size_t i = 0; i < earlier->frame_count; i++) {
        struct time_frame frame = earlier->frames[i];
        struct time_candidate *candidates = memory_zeroed(frame.candidate_count, sizeof *candidates);
        for (uint32_t at = 0; at < frame.candidate_count; at++)
            candidates[at] =
                (struct time_candidate){frames[frame.candidates[at].frame], frame.candidates[at].line};
        frame.candidates = candidates;
        frames[i] = time_tree_frame(later, &frame);
        free(candidates);
    }
    return frames;
}

static void subtract_hits(struct time_code *later, const struct time_code *earlier)
{
    for (uint32_t i = 0, at = 0; i < earlier->hit_count; i++) {
        while (at < later->hit_count && later->hits[at].offset < earlier->hits[i].offset)
            at++;
        if (at < later->hit_count && later->hits[at].offset == earlier->hits[i].offset)
            subtract(&later->hits[at].own, earlier->hits[i].own);
    }
}

static uint64_t key_of_code(const struct time_code *code, uint32_t frame)
{
    return key_with(key_with(code->address, code->size), frame);
}

static void subtract_codes(struct time_tree *later, const struct time_tree *earlier, const uint32_t *frames)
{
    struct keyed *codes = memory_zeroed(later->code_count, sizeof *codes);
    for (uint32_t i = 0; i < later->code_count; i++)
        codes[i] = (struct keyed){key_of_code(&later->codes[i], later->codes[i].frame), i};
    keyed_sort(codes, later->code_count);
    for (size_t i = 0; i < earlier->code_count; i++) {
        uint64_t key = key_of_code(&earlier->codes[i], frames[earlier->codes[i].frame]);
        size_t at = keyed_find(codes, later->code_count, key);
        if (at < later->code_count && codes[at].key == key)
            subtract_hits(&later->codes[codes[at].index], &earlier->codes[i]);
    }
    free(codes);
}

/* It leaves `all` as it was, since that is not stored. `top` is the later node for the earlier TIME_TOP. */
static void subtract_tree(struct time_tree *later, const struct time_tree *earlier, uint32_t top)
{
    uint32_t *frames = carry_frames(later, earlier),
             *nodes = memory_zeroed(earlier->node_count + 1, sizeof *nodes);
    nodes[TIME_TOP] = top;
    for (size_t i = 1; i < earlier->node_count; i++) {
        const struct time_node *node = &earlier->nodes[i];
        nodes[i] = time_tree_step(later, nodes[node->parent], frames[node->frame], node->line);
        subtract(&later->nodes[nodes[i]].own, node->own);
    }
    subtract_codes(later, earlier, frames);
    free(nodes);
    free(frames);
}

/* ---- Finding each node in the earlier snapshot ---- */

static uint64_t key_of_entry(const inlay_table *table, inlay_node node)
{
    inlay_entry entry = inlay_node_entry(table, node);
    return key_with(key_with(method_key(entry.method), entry.variant), entry.offset);
}

static bool is_of_process(const inlay_table *table, inlay_node root, const char *process)
{
    const char *its = fact_text(table, root, FACT_PROCESS);
    return its && process ? strcmp(its, process) == 0 : its == process;
}

/*
 * A snapshot of one process does not name it, although a later one may have several. It is the one whose
 * compilations begin in the same way.
 */
static const char *unnamed_process(const inlay_table *later, const inlay_table *earlier)
{
    const char *best = NULL;
    size_t longest = 0;
    for (inlay_node root = inlay_node_child(later, INLAY_SCRIPT); root;) {
        const char *process = fact_text(later, root, FACT_PROCESS);
        size_t length = 0;
        for (inlay_node old = inlay_node_child(earlier, INLAY_SCRIPT);
             root && is_of_process(later, root, process); root = inlay_node_next(later, root)) {
            bool is_same = old && key_of_entry(earlier, old) == key_of_entry(later, root);
            length += is_same;
            old = is_same ? inlay_node_next(earlier, old) : INLAY_NONE;
        }
        if (length > longest) {
            longest = length;
            best = process;
        }
    }
    return best;
}

/*
 * For each node, a key that is the same in every snapshot: a hash of its process, its path, and how many
 * nodes before it have the same. The caller frees the array.
 */
static struct keyed *key_nodes(const inlay_table *table, const char *usual_process)
{
    uint32_t count = inlay_table_sizes(table).nodes;
    struct keyed *nodes = memory_zeroed(count, sizeof *nodes);
    for (inlay_node node = 1; node < count; node++) {
        inlay_node parent = inlay_node_parent(table, node);
        const char *process = parent == INLAY_SCRIPT ? fact_text(table, node, FACT_PROCESS) : NULL;
        process = process ? process : usual_process;
        uint64_t above =
            parent == INLAY_SCRIPT && process ? key_of_bytes(process, strlen(process)) : nodes[parent].key;
        nodes[node] = (struct keyed){key_with(above, key_of_entry(table, node)), node};
    }
    keyed_sort(nodes, count);
    for (size_t at = 0, length = 0; at < count; at += length) {
        length = keyed_run(nodes + at, count - at);
        for (size_t i = 0; i < length; i++)
            nodes[at + i].key = key_with(nodes[at + i].key, i);
    }
    keyed_sort(nodes, count);
    return nodes;
}

/* By the later snapshot's nodes: the same node in the earlier one, or INLAY_NONE. The caller frees the array.
 */
static inlay_node *pair_nodes(const inlay_table *later, const inlay_table *earlier)
{
    size_t count = inlay_table_sizes(later).nodes, earlier_count = inlay_table_sizes(earlier).nodes;
    struct keyed *nodes = key_nodes(later, NULL),
                 *earlier_nodes = key_nodes(earlier, unnamed_process(later, earlier));
    inlay_node *pairs = memory_zeroed(count, sizeof *pairs);
    for (size_t i = 0; i < count; i++) {
        size_t at = keyed_find(earlier_nodes, earlier_count, nodes[i].key);
        if (at < earlier_count && earlier_nodes[at].key == nodes[i].key)
            pairs[nodes[i].index] = earlier_nodes[at].index;
    }
    free(earlier_nodes);
    free(nodes);
    return pairs;
}

/* ---- The copy ---- */

/* A window has no cases, and counts all of them together. */
static bool is_not_time_tree(const char *key)
{
    return !is_time_tree_attribute(key) && !is_case_attribute(key) && is_not_sampled(key);
}

static inlay_table *build(const struct snapshots *snapshots, const struct time_tree *tree, inlay_error *error)
{
    const inlay_table *later = snapshots->later;
    struct builder builder;
    builder_begin_with_attributes(&builder, later, is_not_time_tree);
    time_tree_store(tree, &builder);
    build_facts_since(&builder, INLAY_SCRIPT, snapshots, INLAY_SCRIPT, INLAY_SCRIPT);
    inlay_node *pairs = pair_nodes(later, snapshots->earlier);
    inlay_node *copies = memory_zeroed(inlay_table_sizes(later).nodes, sizeof *copies);
    for (inlay_node node = INLAY_SCRIPT; (node = tree_next(later, INLAY_SCRIPT, node, NULL));) {
        inlay_entry entry = inlay_node_entry(later, node);
        copies[node] = builder_add(&builder, copies[inlay_node_parent(later, node)], &entry);
        builder_copy_attributes(&builder, copies[node], later, node, pairs[node] ? is_not_sampled : NULL);
        if (pairs[node])
            build_facts_since(&builder, copies[node], snapshots, node, pairs[node]);
    }
    free(copies);
    free(pairs);
    return builder_finish(&builder, error);
}

static bool load(struct time_tree *tree, const inlay_table *table, const char *which, inlay_error *error)
{
    if (!time_tree_load(tree, table))
        return fail(error, "the stacks of the %s are damaged", which);
    return tree->run ||
           fail(error, "the %s has no stacks; both must be from one run of 'inlay record --sample'", which);
}

/* A fact counts samples of the average length, which differs a little from one snapshot to the next. */
static double scale_between(const struct snapshots *snapshots, uint64_t later_time, uint64_t earlier_time)
{
    double later = (double)compilation_samples(snapshots->later, INLAY_SCRIPT),
           earlier = (double)compilation_samples(snapshots->earlier, INLAY_SCRIPT);
    return earlier > 0 && later_time ? (double)earlier_time / earlier * later / (double)later_time : 1;
}

inlay_table *recording_since(const inlay_table *later, const inlay_table *earlier, inlay_error *error)
{
    struct time_tree tree = {0}, earlier_tree = {0};
    inlay_table *window = NULL;
    if (load(&tree, later, "later one", error) && load(&earlier_tree, earlier, "earlier one", error) &&
        (strcmp(tree.run, earlier_tree.run) == 0 || fail(error, "they are from different runs")) &&
        (earlier_tree.all.samples <= tree.all.samples ||
         fail(error, "it is the later of the two, so swap them"))) {
        struct snapshots snapshots = {.later = later, .earlier = earlier};
        snapshots.scale = scale_between(&snapshots, tree.all.nanoseconds, earlier_tree.all.nanoseconds);
        const char *only = tree_has_processes(&tree) && !tree_has_processes(&earlier_tree)
                               ? unnamed_process(later, earlier)
                               : NULL;
        subtract_tree(&tree, &earlier_tree, only ? process_top(&tree, only) : TIME_TOP);
        window = build(&snapshots, &tree, error);
    }
    time_tree_free(&earlier_tree);
    time_tree_free(&tree);
    return window;
}
