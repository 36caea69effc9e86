/* `inlay heat --folded`: a line for each stack, as flame graph viewers read them. */
#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "report/heat/words.h"

enum { NANOSECONDS_IN_MICROSECOND = 1000 };

/* Viewers split at semicolons, and take a leading #, a number at the end and an ending such as _[k] as marks.
 */
static const char *folded_name(struct strings *strings, const struct stacks *stacks, uint32_t frame)
{
    char *name = text_format("%s", frame_label(strings, stacks, frame));
    strings_keep(strings, name);
    for (char *at = name; (at = strchr(at, ';'));)
        *at = ',';
    char *last_space = strrchr(name, ' ');
    if (last_space && !last_space[1 + strspn(last_space + 1, "0123456789.")])
        *last_space = '_';
    size_t size = strlen(name), mark = strlen("_[i]");
    if (size >= mark && strncmp(name + size - mark, "_[", 2) == 0 && name[size - 1] == ']')
        name[size - mark] = '-';
    enum frame_role role = stacks->tree.frames[frame].role;
    return strings_format(strings, "%s%s%s", *name == '#' ? "_" : "", name,
                          role == FRAME_INLINE || role == FRAME_SHARED ? "_[i]" : "");
}

/* Stacks that differ only in their lines or tiers become one. */
static void fold(const struct hot_methods *hot, struct time_tree *folded)
{
    const struct stacks *stacks = &hot->stacks;
    bool *is_chosen = hot_methods_stacks(hot);
    uint32_t *frames = memory_zeroed(stacks->tree.frame_count, sizeof *frames);
    uint32_t *nodes = memory_zeroed(stacks->count, sizeof *nodes);
    for (uint32_t i = 0; i < stacks->tree.frame_count; i++) {
        LOCAL_STRINGS(strings);
        frames[i] = time_tree_frame(folded, &(struct time_frame){.name = folded_name(strings, stacks, i)});
    }
    for (uint32_t i = 1; i < stacks->count; i++) {
        const struct stack_node *node = &stacks->nodes[i];
        nodes[i] = time_tree_step(folded, nodes[node->parent], frames[node->frame], 0);
        if (is_chosen[i])
            time_tree_charge(folded, nodes[i], (struct time_amount){.nanoseconds = node->own});
    }
    free(nodes);
    free(frames);
    free(is_chosen);
}

bool heat_print_folded(const struct heat_report *report)
{
    struct time_tree folded = {0};
    fold(report->hot, &folded);
    uint64_t unit = report->hot->stacks.is_flat ? 1 : NANOSECONDS_IN_MICROSECOND;
    uint32_t *path = memory_zeroed(folded.node_count, sizeof *path);
    for (uint32_t leaf = 1; leaf < folded.node_count; leaf++) {
        uint64_t weight = (folded.nodes[leaf].own.nanoseconds + unit - 1) / unit;
        size_t depth = 0;
        for (uint32_t node = leaf; weight && node != TIME_TOP; node = folded.nodes[node].parent)
            path[depth++] = folded.nodes[node].frame;
        while (depth--)
            printf("%s%c", folded.frames[path[depth]].name, depth ? ';' : ' ');
        if (weight)
            printf("%" PRIu64 "\n", weight);
    }
    bool has_time = folded.all.nanoseconds > 0;
    free(path);
    time_tree_free(&folded);
    return has_time;
}
