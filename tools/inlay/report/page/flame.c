/* The flame graph. Stacks that differ only in their lines, tiers or instantiations become one. */
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "report/diff/words.h"
#include "report/heat/words.h"
#include "report/page/dictionary.h"
#include "report/page/writer.h"

/* Shares are whole numbers of these parts of the run. A box with fewer than LEAST_PARTS is left out. */
enum { PARTS_OF_A_RUN = 1000000, LEAST_PARTS = 50 };

struct flame_box {
    uint32_t hottest; /* of the nodes of the stacks that it stands for */
    uint64_t own, total;
    uint32_t number; /* on the page */
};

struct flame {
    const struct stacks *stacks;
    struct time_tree tree; /* only its shape is used */
    struct flame_box *boxes;
    /* For a difference. A path is the names of a stack's frames, whether or not those were inlined. */
    struct time_change *time_of_path;
    uint32_t *path_of_stack;
};

static void merge(struct flame *flame, const struct hot_methods *hot)
{
    const struct stacks *stacks = flame->stacks;
    bool *is_chosen = hot_methods_stacks(hot);
    uint32_t *box_of_stack = memory_zeroed(stacks->count, sizeof *box_of_stack);
    flame->boxes = memory_zeroed(stacks->count, sizeof *flame->boxes);
    for (uint32_t i = 1; i < stacks->count; i++) {
        const struct stack_node *node = &stacks->nodes[i];
        if (node->is_candidate)
            continue;
        uint32_t frame = 2 * stack_owner_number(stacks, i) + (stack_frame(stacks, i)->role == FRAME_INLINE);
        box_of_stack[i] = time_tree_step(&flame->tree, box_of_stack[node->parent], frame, 0);
        struct flame_box *box = &flame->boxes[box_of_stack[i]];
        if (!box->hottest || node->total > stacks->nodes[box->hottest].total)
            box->hottest = i;
        box->own += is_chosen[i] ? node->own : 0;
    }
    for (size_t i = flame->tree.node_count; i-- > 1;) {
        flame->boxes[i].total += flame->boxes[i].own;
        flame->boxes[flame->tree.nodes[i].parent].total += flame->boxes[i].total;
    }
    free(box_of_stack);
    free(is_chosen);
}

/* ---- The change in time ---- */

/*
 * A *vague* method is one that some run has as an inline in shared code. That run lacks its frame there, and
 * has its calls as those of its caller. So a path leaves out the vague frames on the way to its end.
 */
struct paths {
    struct time_tree tree; /* only its shape is used */
    struct dictionary names;
    bool *is_vague;            /* by name */
    uint64_t *in_doubt[SIDES]; /* by name: the time in and below the shared code that may be its own */
    struct time_change *times; /* by path */
};

static uint32_t name_of_frame(struct paths *paths, const struct stacks *stacks, uint32_t frame)
{
    /* Two runs number their processes differently. */
    if (stacks->tree.frames[frame].role == FRAME_THREAD)
        return 0;
    return dictionary_number(&paths->names, stacks->owners.items[stacks->owners.of_frame[frame]].name);
}

static void find_vague_methods(struct paths *paths, const struct stacks *stacks, enum side side)
{
    const struct time_tree *tree = &stacks->tree;
    uint64_t *below = memory_zeroed(tree->node_count, sizeof *below);
    for (size_t i = tree->node_count; i-- > 1;) {
        const struct time_frame *frame = &tree->frames[tree->nodes[i].frame];
        below[i] += tree->nodes[i].own.nanoseconds;
        below[tree->nodes[i].parent] += below[i];
        for (uint32_t at = 0; below[i] && at < frame->candidate_count; at++) {
            if (tree->frames[frame->candidates[at].frame].role != FRAME_INLINE)
                continue;
            uint32_t name = name_of_frame(paths, stacks, frame->candidates[at].frame);
            paths->is_vague[name] = true;
            paths->in_doubt[side][name] += below[i];
        }
    }
    free(below);
}

/* Returns the path of each node. The caller frees the array. */
static uint32_t *find_paths(struct paths *paths, const struct stacks *stacks)
{
    uint32_t *path_of = memory_zeroed(stacks->count, sizeof *path_of);
    uint32_t *leads_on = memory_zeroed(stacks->count, sizeof *leads_on);
    for (uint32_t i = 1; i < stacks->count; i++) {
        const struct stack_node *node = &stacks->nodes[i];
        uint32_t name = name_of_frame(paths, stacks, node->frame);
        path_of[i] = name ? time_tree_step(&paths->tree, leads_on[node->parent], name, 0) : TIME_TOP;
        leads_on[i] = paths->is_vague[name] ? leads_on[node->parent] : path_of[i];
    }
    free(leads_on);
    return path_of;
}

static void add_times(struct paths *paths, const struct stacks *stacks, const uint32_t *path_of,
                      enum side side, const struct time_scale *scale)
{
    double per_sample = 1e9 * scale->per_sample[side];
    uint32_t *counted_until = memory_zeroed(paths->tree.node_count + 1, sizeof *counted_until);
    bool *is_called = memory_zeroed(paths->tree.node_count + 1, sizeof *is_called);
    for (uint32_t i = 0; i < stacks->count; i++) {
        uint32_t path = path_of[i];
        if (i < counted_until[path])
            continue;
        counted_until[path] = stacks->nodes[i].end;
        is_called[path] |= i && stack_frame(stacks, i)->role == FRAME_METHOD;
        paths->times[path].samples[side] += (double)stacks->nodes[i].total / per_sample;
        paths->times[path].is_known = true;
    }
    for (size_t path = 1; path < paths->tree.node_count; path++) {
        uint64_t doubt = is_called[path] ? 0 : paths->in_doubt[side][paths->tree.nodes[path].frame];
        paths->times[path].doubtful[side] = (double)doubt / per_sample;
        paths->times[path].samples[side] += (double)doubt / per_sample;
    }
    free(is_called);
    free(counted_until);
}

static void compare_times(struct flame *flame, const struct difference *difference)
{
    struct stacks old;
    struct notes notes = {0};
    stacks_load(&old, alignment_table(&difference->scripts, OLD), &(struct filter){0}, &notes);
    const struct stacks *sides[SIDES] = {[OLD] = &old, [NEW] = flame->stacks};
    size_t names = old.owners.count + flame->stacks->owners.count + 1;
    struct paths paths = {.is_vague = memory_zeroed(names, sizeof(bool)),
                          .times = memory_zeroed(old.count + flame->stacks->count, sizeof *paths.times)};
    uint32_t *path_of[SIDES];
    for (enum side side = OLD; side < SIDES; side++) {
        paths.in_doubt[side] = memory_zeroed(names, sizeof(uint64_t));
        find_vague_methods(&paths, sides[side], side);
    }
    for (enum side side = OLD; side < SIDES; side++)
        path_of[side] = find_paths(&paths, sides[side]);
    for (enum side side = OLD; side < SIDES; side++) {
        add_times(&paths, sides[side], path_of[side], side, &difference->scale);
        free(paths.in_doubt[side]);
    }
    flame->path_of_stack = path_of[NEW];
    flame->time_of_path = paths.times;
    free(path_of[OLD]);
    free(paths.is_vague);
    dictionary_free(&paths.names);
    time_tree_free(&paths.tree);
    strings_free(&notes.lines);
    stacks_free(&old);
}

/* ---- The boxes ---- */

static int64_t parts_of(const struct flame *flame, uint64_t time)
{
    return llround(PARTS_OF_A_RUN * stacks_share(flame->stacks, time));
}

static const char *role_of(const struct time_frame *frame)
{
    return frame->role == FRAME_METHOD   ? "called"
           : frame->role == FRAME_INLINE ? "inlined"
           : frame->role == FRAME_SHARED ? "shared"
                                         : "outside";
}

static void add_text(struct json *json, struct dictionary *texts, const char *text)
{
    json_integer(json, NULL, dictionary_number(texts, text));
}

/* [parent, label, role, kind, own, total, node], and for a difference [..., change, trend]. */
static void add_box(struct page_writer *writer, const struct flame *flame, size_t at,
                    struct dictionary *texts)
{
    LOCAL_STRINGS(strings);
    struct json *json = writer->json;
    const struct flame_box *box = &flame->boxes[at];
    const struct time_frame *frame = at ? stack_frame(flame->stacks, box->hottest) : NULL;
    json_begin_array(json, NULL);
    json_integer(json, NULL, flame->boxes[flame->tree.nodes[at].parent].number);
    add_text(json, texts, frame ? explained_label(strings, &writer->hot, box->hottest) : "The whole run");
    add_text(json, texts, frame ? role_of(frame) : "root");
    add_text(json, texts,
             frame && frame->role != FRAME_THREAD ? kind_label(strings, &writer->hot, frame->kind) : NULL);
    json_integer(json, NULL, parts_of(flame, box->own));
    json_integer(json, NULL, parts_of(flame, box->total));
    json_place(json, NULL, writer->places.place_of_stack[box->hottest]);
    if (flame->time_of_path && !(frame && (frame->role == FRAME_SHARED || frame->role == FRAME_THREAD))) {
        const struct time_change *time = &flame->time_of_path[flame->path_of_stack[box->hottest]];
        add_text(json, texts, time_change_label(strings, writer->forest->difference, time));
        json_integer(json, NULL, time_trend(writer->forest->difference, time));
    }
    json_end_array(json);
}

static void add_boxes(struct page_writer *writer, struct flame *flame)
{
    struct dictionary texts = {0};
    json_begin_object(writer->json, "flame");
    json_integer(writer->json, "parts", PARTS_OF_A_RUN);
    json_begin_array(writer->json, "boxes");
    for (uint32_t at = 0, count = 0; at < flame->tree.node_count; at++) {
        if (at && parts_of(flame, flame->boxes[at].total) < LEAST_PARTS)
            continue;
        flame->boxes[at].number = count++;
        add_box(writer, flame, at, &texts);
    }
    json_end_array(writer->json);
    dictionary_add_to_json(&texts, writer->json, "texts");
    json_end_object(writer->json);
    dictionary_free(&texts);
}

void page_add_flame(struct page_writer *writer)
{
    struct flame flame = {.stacks = &writer->hot.stacks};
    if (flame.stacks->is_flat || flame.stacks->count < 2)
        return;
    merge(&flame, &writer->hot);
    const struct difference *difference = writer->forest->difference;
    if (difference && difference->scale.has_stacks)
        compare_times(&flame, difference);
    add_boxes(writer, &flame);
    free(flame.boxes);
    free(flame.time_of_path);
    free(flame.path_of_stack);
    time_tree_free(&flame.tree);
}
