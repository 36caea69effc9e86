#include "run/sampling/address_space.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/keyed.h"
#include "base/memory.h"
#include "base/sorted.h"
#include "run/sampling/calls.h"

enum { KNOWN_ADDRESSES = 1 << 15, LEAST_ROOM = 4096 };

/* The mappings last for this many times as long as it took to read them. */
enum { LIFE_OF_MAPPINGS = 1000 };

/* No address of a program has this bit. */
#define FOLLOWS_CALL (UINT64_C(1) << 63)

/* Both files stay with the memory that the process has now, even after an exec. */
int address_space_open(struct address_space *space, int process)
{
    *space = (struct address_space){.maps = openat(process, "maps", O_RDONLY | O_CLOEXEC),
                                    .memory = openat(process, "mem", O_RDONLY | O_CLOEXEC)};
    if (space->maps < 0 || space->memory < 0)
        return errno;
    space->known_addresses = memory_zeroed(KNOWN_ADDRESSES, sizeof *space->known_addresses);
    return 0;
}

void address_space_close(struct address_space *space)
{
    if (space->maps >= 0)
        close(space->maps);
    if (space->memory >= 0)
        close(space->memory);
    free(space->text);
    strings_free(&space->added_paths);
    free(space->mappings);
    free(space->known_addresses);
}

/* While the memory exists, reading its first byte is an error. */
bool address_space_is_gone(const struct address_space *space)
{
    char byte;
    return pread(space->memory, &byte, 1, 0) == 0;
}

size_t address_space_read(const struct address_space *space, uint64_t address, void *bytes, size_t size)
{
    ssize_t done = pread(space->memory, bytes, size, (off_t)address);
    return done > 0 ? (size_t)done : 0;
}

/* ---- Mappings ---- */

static void read_text(struct address_space *space)
{
    size_t size = 0;
    for (ssize_t more = 1; more > 0; size += more > 0 ? (size_t)more : 0) {
        while (space->text_capacity < size + LEAST_ROOM)
            space->text = memory_grow(space->text, space->text_capacity, &space->text_capacity, 1);
        more = pread(space->maps, space->text + size, space->text_capacity - size - 1, (off_t)size);
    }
    space->text[size] = '\0';
}

static char *next_field(char *text)
{
    text += strcspn(text, " ");
    return text + strspn(text, " ");
}

/* A line is "START-END PERMISSIONS OFFSET DEVICE INODE PATH". */
static void add_mapping(struct address_space *space, char *line)
{
    char *permissions = next_field(line), *offset = next_field(permissions);
    if (!memchr(permissions, 'x', (size_t)(offset - permissions)))
        return;
    struct raw_mapping mapping = {.start = strtoull(line, &line, 16),
                                  .file_offset = strtoull(offset, NULL, 16),
                                  .path = next_field(next_field(next_field(offset)))};
    mapping.end = strtoull(line + 1, NULL, 16);
    space->mappings = memory_grow(space->mappings, space->count, &space->capacity, sizeof mapping);
    space->mappings[space->count++] = mapping;
}

void address_space_refresh(struct address_space *space)
{
    double started = clock_seconds();
    if (started >= space->next_reading)
        memset(space->known_addresses, 0, KNOWN_ADDRESSES * sizeof *space->known_addresses);
    read_text(space);
    space->count = 0;
    strings_free(&space->added_paths);
    for (char *rest = space->text, *line; (line = strsep(&rest, "\n"));)
        add_mapping(space, line);
    if (started >= space->next_reading)
        space->next_reading = started + (clock_seconds() - started) * LIFE_OF_MAPPINGS;
}

void address_space_make_stale(struct address_space *space)
{
    space->next_reading = 0;
}

bool address_space_is_stale(const struct address_space *space)
{
    return clock_seconds() >= space->next_reading;
}

/* The place of the first mapping that ends above an address. */
static size_t first_above(const struct address_space *space, uint64_t address)
{
    return FIRST_ABOVE(space->mappings, 0, space->count, end, address);
}

static void insert_mapping(struct address_space *space, size_t place, struct raw_mapping mapping)
{
    space->mappings = memory_grow(space->mappings, space->count, &space->capacity, sizeof mapping);
    memmove(space->mappings + place + 1, space->mappings + place, (space->count++ - place) * sizeof mapping);
    space->mappings[place] = mapping;
}

/* Returns the place of the first mapping from the address on. */
static size_t split_at(struct address_space *space, uint64_t address)
{
    size_t place = first_above(space, address);
    if (place == space->count || space->mappings[place].start >= address)
        return place;
    struct raw_mapping upper = space->mappings[place];
    upper.file_offset += upper.path[0] ? address - upper.start : 0;
    upper.start = space->mappings[place].end = address;
    insert_mapping(space, place + 1, upper);
    return place + 1;
}

void address_space_add(struct address_space *space, struct raw_mapping mapping)
{
    size_t first = split_at(space, mapping.start), end = split_at(space, mapping.end);
    mapping.path = strings_format(&space->added_paths, "%s", mapping.path);
    insert_mapping(space, end, mapping);
    memmove(space->mappings + first, space->mappings + end, (space->count - end) * sizeof mapping);
    space->count -= end - first;
}

const struct raw_mapping *address_space_find(const struct address_space *space, uint64_t address)
{
    /* Many words on a stack are small numbers. */
    if (!space->count || address < space->mappings[0].start)
        return NULL;
    size_t place = first_above(space, address);
    return place < space->count && space->mappings[place].start <= address ? &space->mappings[place] : NULL;
}

bool address_space_follows_call(struct address_space *space, uint64_t address)
{
    if (address < LONGEST_CALL || address & FOLLOWS_CALL)
        return false;
    uint64_t *known = &space->known_addresses[key_with(0, address) % KNOWN_ADDRESSES];
    if ((*known & ~FOLLOWS_CALL) != address) {
        uint8_t code[LONGEST_CALL];
        bool follows = address_space_read(space, address - sizeof code, code, sizeof code) == sizeof code &&
                       code_ends_in_call(code);
        *known = address | (follows ? FOLLOWS_CALL : 0);
    }
    return *known & FOLLOWS_CALL;
}
