#include "report/page/frame_places.h"

#include <string.h>

#include "base/keyed.h"
#include "base/memory.h"
#include "model/compilations.h"
#include "model/facts.h"

/* The ways in which the index files a node. */
enum filing { AS_COMPILATION, AS_ROOT, AS_ANY_NODE, AS_INLINE };

static uint64_t key_of_compilation(const char *name, bool is_optimised)
{
    return key_with(key_with(key_of_bytes(name, strlen(name)), is_optimised), AS_COMPILATION);
}

/* Line 0 stands for any. */
static uint64_t key_of_inline(uint64_t overload, uint32_t parent, uint32_t line)
{
    return key_with(key_with(overload, (uint64_t)parent << 32 | line), AS_INLINE);
}

/* ---- The index ---- */

static void file(struct frame_places *places, uint64_t key, uint32_t place)
{
    places->index = memory_grow(places->index, places->count, &places->capacity, sizeof *places->index);
    places->index[places->count++] = (struct keyed){key, place};
}

static void file_node(struct frame_places *places, const struct page_node *node, uint32_t place,
                      const struct page_method *method)
{
    const inlay_table *table = node->script->table;
    file(places, key_with(method->overload, AS_ANY_NODE), place);
    if (!node->depth) {
        file(places, key_of_compilation(method->entry.name, compilation_is_optimised(table, node->node)),
             place);
        file(places, key_with(method->overload, AS_ROOT), place);
    } else if (!node->missed_target && !(inlay_node_entry(table, node->node).flags & INLAY_FAILED)) {
        file(places, key_of_inline(method->overload, node->parent, 0), place);
        file(places, key_of_inline(method->overload, node->parent, forest_source(node).line), place);
    }
}

static uint64_t heat_of(const struct page_node *node)
{
    uint32_t total = 0, shared = 0;
    fact_number(node->script->table, node->node, FACT_TOTAL_SAMPLES, &total);
    fact_number(node->script->table, node->node, FACT_SHARED_SAMPLES, &shared);
    return compilation_samples(node->script->table, node->node) + total + shared;
}

static void build_index(struct frame_places *places, const struct page_forest *forest,
                        const struct page_methods *methods)
{
    struct keyed *hottest = memory_zeroed(forest->count, sizeof *hottest);
    for (uint32_t place = 0; place < forest->count; place++)
        hottest[place] = (struct keyed){~heat_of(&forest->nodes[place]), place};
    keyed_sort(hottest, forest->count);
    for (size_t i = 0; i < forest->count; i++) {
        uint32_t place = hottest[i].index;
        if (!forest_is_old(forest, &forest->nodes[place]))
            file_node(places, &forest->nodes[place], place, &methods->items[methods->of_place[place]]);
    }
    keyed_sort(places->index, places->count);
    free(hottest);
}

static uint32_t look_up(const struct frame_places *places, uint64_t key)
{
    size_t at = keyed_find(places->index, places->count, key);
    return at < places->count && places->index[at].key == key ? places->index[at].index : NO_PLACE;
}

/* ---- Frames ---- */

uint32_t place_of_inline(const struct frame_places *places, uint32_t parent, uint32_t frame, uint32_t line)
{
    uint64_t overload = places->overload_of_frame[frame];
    uint32_t place = look_up(places, key_of_inline(overload, parent, line));
    return place != NO_PLACE ? place : look_up(places, key_of_inline(overload, parent, 0));
}

/* An owner leads to a compilation of it, or failing that to a call. */
static void place_owners(struct frame_places *places, enum filing filing)
{
    const struct stacks *stacks = places->stacks;
    for (size_t frame = 0; frame < stacks->tree.frame_count; frame++) {
        uint32_t *place = &places->place_of_owner[stacks->owners.of_frame[frame]];
        if (*place == NO_PLACE && frame_is_method(&stacks->tree.frames[frame]))
            *place = look_up(places, key_with(places->overload_of_frame[frame], filing));
    }
}

static uint32_t place_of_stack(const struct frame_places *places, uint32_t at)
{
    const struct stacks *stacks = places->stacks;
    const struct stack_node *node = &stacks->nodes[at];
    const struct time_frame *frame = stack_frame(stacks, at);
    uint32_t above = places->place_of_stack[node->parent], place = NO_PLACE;
    if (frame->role == FRAME_SHARED)
        return above;
    if (frame->role == FRAME_INLINE)
        place = place_of_inline(places, above, node->frame, stacks->nodes[node->parent].line);
    else if (frame->role == FRAME_METHOD && frame->kind != TIME_PRECOMPILED)
        place = look_up(places, key_of_compilation(frame->name, frame->kind == TIME_OPTIMISED));
    return place != NO_PLACE ? place : places->place_of_owner[stack_owner_number(stacks, at)];
}

/* Namesakes in two assemblies are two owners. */
static uint32_t owner_of_method(const struct stacks *stacks, const struct keyed *frames,
                                const struct page_method *method)
{
    const char *assembly = method->assembly;
    size_t count = stacks->tree.frame_count;
    for (size_t at = keyed_find(frames, count, method->overload);
         at < count && frames[at].key == method->overload; at++) {
        const struct time_frame *frame = &stacks->tree.frames[frames[at].index];
        if (frame_is_method(frame) &&
            (!assembly || !frame->assembly[0] || strcmp(assembly, frame->assembly) == 0))
            return stacks->owners.of_frame[frames[at].index];
    }
    return NO_OWNER;
}

static void find_owners(struct frame_places *places, const struct page_methods *methods)
{
    const struct stacks *stacks = places->stacks;
    struct keyed *frames = memory_zeroed(stacks->tree.frame_count, sizeof *frames);
    for (uint32_t frame = 0; frame < stacks->tree.frame_count; frame++)
        frames[frame] = (struct keyed){places->overload_of_frame[frame], frame};
    keyed_sort(frames, stacks->tree.frame_count);
    for (size_t i = 0; i < methods->count; i++)
        places->owner_of_method[i] = owner_of_method(stacks, frames, &methods->items[i]);
    free(frames);
}

struct frame_places frame_places_find(const struct stacks *stacks, const struct page_forest *forest,
                                      const struct page_methods *methods)
{
    struct frame_places places = {
        .stacks = stacks,
        .overload_of_frame = memory_zeroed(stacks->tree.frame_count, sizeof(uint64_t)),
        .place_of_owner = memory_zeroed(stacks->owners.count, sizeof(uint32_t)),
        .place_of_stack = memory_zeroed(stacks->count, sizeof(uint32_t)),
        .owner_of_method = memory_zeroed(methods->count, sizeof(uint32_t)),
    };
    if (stacks->count > 1)
        build_index(&places, forest, methods);
    for (size_t frame = 0; frame < stacks->tree.frame_count; frame++)
        places.overload_of_frame[frame] = key_of_overload(stacks->tree.frames[frame].name);
    for (size_t owner = 0; owner < stacks->owners.count; owner++)
        places.place_of_owner[owner] = NO_PLACE;
    place_owners(&places, AS_ROOT);
    place_owners(&places, AS_ANY_NODE);
    places.place_of_stack[0] = NO_PLACE;
    for (uint32_t at = 1; at < stacks->count; at++)
        places.place_of_stack[at] = place_of_stack(&places, at);
    find_owners(&places, methods);
    return places;
}

void frame_places_free(struct frame_places *places)
{
    free(places->index);
    free(places->overload_of_frame);
    free(places->place_of_owner);
    free(places->place_of_stack);
    free(places->owner_of_method);
}
