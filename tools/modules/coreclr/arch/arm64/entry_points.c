#include "coreclr/arch/arch.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* A managed method's entry point is a jump through its cell, and lies a page before it, or at least this far.
 */
enum { LEAST_ENTRY_TO_CELL = 0x4000 };

/*
 * The segments of a library lie 64 KiB apart here, so what comes before a native helper's cell may be a gap.
 * The kernel reports that as an error, where reading it would crash.
 */
static bool copy_if_readable(void *copy, const void *address, size_t size)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    bool copied =
        write(ends[1], address, size) == (ssize_t)size && read(ends[0], copy, size) == (ssize_t)size;
    close(ends[0]);
    close(ends[1]);
    return copied;
}

uint8_t *arch_entry_point_of(uint8_t *cell)
{
    uint32_t page = (uint32_t)getpagesize();
    uint32_t distance = page > LEAST_ENTRY_TO_CELL ? page : LEAST_ENTRY_TO_CELL;
    /* ldr x11, the cell; br x11 */
    const uint32_t jump[] = {0x5800000b | distance / 4 << 5, 0xd61f0160};
    uint32_t found[sizeof jump / sizeof *jump];
    return copy_if_readable(found, cell - distance, sizeof found) && memcmp(found, jump, sizeof jump) == 0
               ? cell - distance
               : NULL;
}
