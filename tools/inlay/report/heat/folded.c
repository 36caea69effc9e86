/* `inlay heat --folded`: a line for each stack, as flame graph viewers read them. */
#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "model/cases.h"
#include "report/heat/words.h"

enum { NANOSECONDS_IN_MICROSECOND = 1000 };

/* Viewers split at semicolons, and take a leading #, a number at the end and an ending such as _[k] as marks.
 */
static const char *folded_name(struct strings *strings, const char *label, enum frame_role role)
{
    char *name = text_format("%s", label);
    strings_keep(strings, name);
    for (char *at = name; (at = strchr(at, ';'));)
        *at = ',';
    char *last_space = strrchr(name, ' ');
    if (last_space && !last_space[1 + strspn(last_space + 1, "0123456789.")])
        *last_space = '_';
    size_t size = strlen(name), mark = strlen("_[i]");
    if (size >= mark && strncmp(name + size - mark, "_[", 2) == 0 && name[size - 1] == ']')
        name[size - mark] = '-';
    return strings_format(strings, "%s%s%s", *name == '#' ? "_" : "", name,
                          role == FRAME_INLINE || role == FRAME_SHARED ? "_[i]" : "");
}

/* The name of a case is the outermost frame of its stacks. */
static uint32_t top_of_stacks(const struct hot_methods *hot, struct time_tree *folded)
{
    LOCAL_STRINGS(strings);
    const char *name = case_name_of_extract(hot->table);
    if (!name)
        return TIME_TOP;
    struct time_frame frame = {.name = folded_name(strings, escaped(strings, name), FRAME_THREAD)};
    return time_tree_step(folded, TIME_TOP, time_tree_frame(folded, &frame), 0);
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
        const char *name = folded_name(strings, frame_label(strings, stacks, i), stacks->tree.frames[i].role);
        frames[i] = time_tree_frame(folded, &(struct time_frame){.name = name});
    }
    nodes[TIME_TOP] = top_of_stacks(hot, folded);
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
