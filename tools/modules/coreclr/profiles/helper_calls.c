#include "helper_calls.h"

#include <stdatomic.h>

#include "coreclr/arch/arch.h"

/* The runtime stops naming a helper's cell at its last tier, but keeps the cell up to date for older code. */
static _Atomic(uint8_t *) cells[MAX_HELPERS];

/* What the cell holds now will not do for a direct call: it may be slow code, or a stub that will be freed.
 */
static void call_directly(struct call_target *target)
{
    uint8_t *entry_point = arch_entry_point_of(target->address);
    if (entry_point)
        *target = (struct call_target){ACCESS_DIRECT, entry_point};
}

void helper_calls_answer(struct profiles *profiles, uint32_t helper, struct call_target *target)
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
