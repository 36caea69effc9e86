#include "coreclr/arch/arch.h"

#include <string.h>

/* A managed method's entry point is a jump through its cell, and lies this far before the cell. */
enum { ENTRY_TO_CELL = 0x4000 };

/*
 * A native helper's cell is far enough inside the data of the runtime's library for this
 * to be read too. Asking dladdr instead would wait for any thread that is loading a library.
 */
uint8_t *arch_entry_point_of(uint8_t *cell)
{
    enum { JUMP_SIZE = 6, DISTANCE = ENTRY_TO_CELL - JUMP_SIZE };
    static const uint8_t jump[JUMP_SIZE] = {0xff, 0x25, DISTANCE & 0xff, DISTANCE >> 8};
    return memcmp(cell - ENTRY_TO_CELL, jump, sizeof jump) == 0 ? cell - ENTRY_TO_CELL : NULL;
}
