/*
 * An event names its inliner, but not which inline of that method it means. The JIT reports an inline after
 * the refusals that it made while reading the callee. So a refusal waits for the next inline of its inliner,
 * and an inline goes below the latest one. If there is none yet, the rows were sorted, and it waits too.
 */
#include "format/events/forest.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/map.h"

/* A method within one root's tree. Events are numbered from 1 here, so that 0 is none. */
struct member {
    inlay_node latest;
    uint32_t first_waiting, last_waiting;
};

struct progress {
    uint32_t next_waiting;
    bool is_placed;
};

struct forest {
    struct log *log;
    const struct event *events;
    struct progress *progress; /* by event number */
    struct map places;         /* from a root and a method to a place in `members`, counted from 1 */
    struct buffer members;
    uint32_t orphans; /* calls in an inliner that the log never shows being inlined */
    const char *first_orphan;
};

/* The result is valid until the next call. */
static inlay_status find_member(struct forest *forest, text_id root, text_id method, struct member **member)
{
    uint64_t key = (uint64_t)root << 32 | method;
    uint32_t place = inl_map_get(&forest->places, key);
    if (!place) {
        place = BUFFER_LENGTH(forest->members, struct member) + 1;
        if (!inl_buffer_append_zeros(&forest->members, sizeof **member) ||
            !inl_map_add(&forest->places, key, place))
            return inl_fail_memory(forest->log->error);
    }
    *member = BUFFER_ITEMS(forest->members, struct member) + place - 1;
    return INLAY_OK;
}

static inlay_status add_node(struct log *log, inlay_node parent, const struct event *event, inlay_node *node)
{
    inlay_entry entry = {.offset = INLAY_UNKNOWN_OFFSET,
                         .flags = INLAY_UNIDENTIFIED | (event->failed ? INLAY_FAILED : 0)};
    inlay_status status = inl_builder_reserve(log->builder, parent, node, log->error);
    if (status == INLAY_OK)
        return inl_builder_fill(log->builder, *node, &entry, event->inlinee, event->reason, log->error);
    inl_locate(log->error, inl_source_place(log->source, event->line_start));
    return status;
}

static inlay_status find_root(struct forest *forest, const struct event *event, inlay_node *node)
{
    struct member *root = NULL;
    INL_TRY(find_member(forest, event->root, event->root, &root));
    if (!root->latest)
        INL_TRY(add_node(forest->log, INLAY_SCRIPT,
                         &(struct event){.inlinee = event->root, .line_start = event->line_start},
                         &root->latest));
    *node = root->latest;
    return INLAY_OK;
}

/* Places an event, and below an inline those that waited for it. The limit on depth bounds the recursion. */
static inlay_status place(struct forest *forest, uint32_t number, inlay_node parent)
{
    const struct event *event = &forest->events[number - 1];
    inlay_node node = INLAY_NONE;
    forest->progress[number].is_placed = true;
    INL_TRY(add_node(forest->log, parent, event, &node));
    if (event->failed || event->inlinee == event->root)
        return INLAY_OK;

    struct member *inlinee = NULL;
    INL_TRY(find_member(forest, event->root, event->inlinee, &inlinee));
    uint32_t waiting = inlinee->first_waiting;
    *inlinee = (struct member){.latest = node};
    for (; waiting; waiting = forest->progress[waiting].next_waiting)
        if (!forest->progress[waiting].is_placed)
            INL_TRY(place(forest, waiting, node));
    return INLAY_OK;
}

static void wait_for(struct forest *forest, struct member *inliner, uint32_t number)
{
    if (inliner->last_waiting)
        forest->progress[inliner->last_waiting].next_waiting = number;
    else
        inliner->first_waiting = number;
    inliner->last_waiting = number;
}

static inlay_status take_event(struct forest *forest, uint32_t number, bool may_wait)
{
    const struct event *event = &forest->events[number - 1];
    inlay_node root = INLAY_NONE;
    struct member *inliner = NULL;
    INL_TRY(find_root(forest, event, &root));
    INL_TRY(find_member(forest, event->root, event->inliner, &inliner));
    if (may_wait && (event->failed || !inliner->latest) && event->inliner != event->root) {
        wait_for(forest, inliner, number);
        return INLAY_OK;
    }
    if (!inliner->latest && !forest->orphans++)
        forest->first_orphan = event->line_start;
    return place(forest, number, inliner->latest ? inliner->latest : root);
}

static inlay_status place_all(struct forest *forest, uint32_t count)
{
    for (uint32_t number = 1; number <= count; number++)
        INL_TRY(take_event(forest, number, true));
    /* Some refusals wait in vain. That is usual in PerfView's table, which lists all the inlines first. */
    for (uint32_t number = 1; number <= count; number++)
        if (!forest->progress[number].is_placed)
            INL_TRY(take_event(forest, number, false));
    return INLAY_OK;
}

static int earliest_first(const void *a, const void *b)
{
    const struct event *first = a, *second = b;
    if (first->order < second->order || first->order > second->order)
        return first->order < second->order ? -1 : 1;
    return (first->line_start > second->line_start) - (first->line_start < second->line_start);
}

inlay_status inl_forest_build(struct log *log)
{
    uint32_t count = BUFFER_LENGTH(log->events, struct event);
    if (count)
        qsort(log->events.data, count, sizeof(struct event), earliest_first);
    struct forest forest = {.log = log,
                            .events = BUFFER_ITEMS(log->events, struct event),
                            .progress = calloc((size_t)count + 1, sizeof *forest.progress)};
    inlay_status status = forest.progress ? place_all(&forest, count) : inl_fail_memory(log->error);
    if (status == INLAY_OK && forest.orphans)
        inl_warn(log->source->options, inl_source_place(log->source, forest.first_orphan),
                 "the log has no inline of this call's inliner, so the call is put directly in its root; "
                 "calls like this: %" PRIu32,
                 forest.orphans);
    free(forest.progress);
    inl_map_free(&forest.places);
    inl_buffer_free(&forest.members);
    return status;
}
