/*
 * Naming what lies between the methods of a stack, or inside the last one. The runtime's libraries have no
 * symbols, so the names come from the call that led there, the thread and the library.
 */
#ifndef INLAY_HOSTS_DOTNET_SAMPLING_OTHER_FRAMES_H
#define INLAY_HOSTS_DOTNET_SAMPLING_OTHER_FRAMES_H

#include "hosts/dotnet/sampling/stack_frames.h"

/* To start, set `reader` and zero the rest. */
struct other_frames {
    struct frame_reader *reader;
    struct keyed *helper_addresses; /* each with its helper's number */
    size_t count, capacity;
};

/*
 * Precompiled code does not say which helper it calls. So every stack is first shown to this function, which
 * notes where the calls of compiled code lead, and then other_frames_settle is called.
 */
void other_frames_learn(struct other_frames *others, const struct stack *stack);
void other_frames_settle(struct other_frames *others);
void other_frames_free(struct other_frames *others);

/* The name of the helper that a frame calls, or NULL if it is not known to call one. */
const char *helper_called_by(const struct stack_frame *caller, const struct code_map *map);

/*
 * Adds below `node` what the frames from `first` up to `end` stand for, and returns the last node. None of
 * them is a method. There may be none, since a helper may be a method.
 */
uint32_t other_frames_add(struct other_frames *others, const struct stack *stack, size_t first, size_t end,
                          uint32_t node);

#endif
