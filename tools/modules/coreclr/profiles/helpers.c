#include "helpers.h"

#include <stdatomic.h>
#include <string.h>

/* A managed method's entry point is a jump through its cell, and lies this far before the cell. */
enum { ENTRY_TO_CELL = 0x4000 };

/* The runtime stops naming a helper's cell at its last tier, but keeps the cell up to date for older code. */
static _Atomic(uint8_t *) cells[MAX_HELPERS];

/*
 * Returns NULL for a native helper. Its cell is far enough inside the data of the runtime's library for this
 * to be read too. Asking dladdr instead would wait for any thread that is loading a library.
 */
static uint8_t *entry_point_of(uint8_t *cell)
{
    enum { JUMP_SIZE = 6, DISTANCE = ENTRY_TO_CELL - JUMP_SIZE };
    static const uint8_t jump[JUMP_SIZE] = {0xff, 0x25, DISTANCE & 0xff, DISTANCE >> 8};
    return memcmp(cell - ENTRY_TO_CELL, jump, sizeof jump) == 0 ? cell - ENTRY_TO_CELL : NULL;
}

/* What the cell holds now will not do for a direct call: it may be slow code, or a stub that will be freed.
 */
static void call_directly(struct call_target *target)
{
    uint8_t *entry_point = entry_point_of(target->address);
    if (entry_point)
        *target = (struct call_target){ACCESS_DIRECT, entry_point};
}

void helpers_answer(struct profiles *profiles, uint32_t helper, struct call_target *target)
{
    if (helper >= MAX_HELPERS || target->access > ACCESS_THROUGH_CELL)
        return;
    bool is_direct = target->access == ACCESS_DIRECT;
    if (!is_direct)
        cells[helper] = target->address;

    /* The way must not change within a compilation either, since only one is recorded. */
    uint8_t *given = &profiles->given.helper_calls[helper];
    uint8_t wanted = *given ? *given : profiles->recorded.helper_calls[helper];
    if (wanted == HELPER_CALLED_DIRECTLY && !is_direct)
        call_directly(target);
    else if (wanted == HELPER_CALLED_THROUGH_CELL && is_direct && cells[helper])
        *target = (struct call_target){ACCESS_THROUGH_CELL, cells[helper]};
    *given = target->access == ACCESS_DIRECT ? HELPER_CALLED_DIRECTLY : HELPER_CALLED_THROUGH_CELL;
}
