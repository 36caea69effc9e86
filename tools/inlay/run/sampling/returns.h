/*
 * Finding the return address of code that is not on the chain of frame pointers: a function that has no
 * frame, as a compiler makes many a small one, or any function in its prolog or epilog. The instructions that
 * are yet to run say where it is, since they must reach it.
 */
#ifndef INLAY_RUN_SAMPLING_RETURNS_H
#define INLAY_RUN_SAMPLING_RETURNS_H

#include "run/sampling/address_space.h"

enum { FRAME_REGISTER_IS_KEPT = UINT16_MAX };

/* In words above the stack pointer. */
struct way_back {
    bool is_known; /* if not, the function has a frame as far as can be told */
    uint16_t return_slot;
    uint16_t frame_slot; /* where the caller's frame pointer is saved, or FRAME_REGISTER_IS_KEPT */
};

/* Reads the code from an address on. `is_return_address` says that a call has just come back there. */
struct way_back way_back_from(const struct address_space *space, uint64_t address, bool is_return_address);

/*
 * Whether an address is what on-stack replacement leaves in place of a return address: that of the call by
 * which a loop asked for it, or the start of the new code.
 */
bool is_left_by_replacement(const struct address_space *space, uint64_t address);

#endif
