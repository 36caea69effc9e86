/*
 * Putting back the frames that tail calls took off a stack. One is missing where a call's callee is not the
 * method in the next frame, and it is found if that callee's code jumps to that method.
 */
#ifndef INLAY_HOSTS_DOTNET_SAMPLING_TAIL_CALLS_H
#define INLAY_HOSTS_DOTNET_SAMPLING_TAIL_CALLS_H

#include "hosts/dotnet/sampling/stack_frames.h"

struct tail_calls {
    struct sampled_codes *codes;
    struct keyed *by_method; /* the optimised codes, by the id of their root */
    struct keyed *by_callee; /* the same, by the id of each method that the recording says they jump to */
    struct keyed *pointed;   /* the ids of the methods that compiled code makes delegates or pointers of */
    size_t method_count, callee_count, pointed_count;
};

struct tail_calls tail_calls_index(struct sampled_codes *codes);
void tail_calls_free(struct tail_calls *calls);

void tail_calls_restore(const struct tail_calls *calls, struct stack *stack);

#endif
