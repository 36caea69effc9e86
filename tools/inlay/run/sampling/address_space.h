/* The memory of another process: its bytes, and which of them are code. */
#ifndef INLAY_RUN_SAMPLING_ADDRESS_SPACE_H
#define INLAY_RUN_SAMPLING_ADDRESS_SPACE_H

#include <sys/types.h>

#include "base/strings.h"
#include "run/sampling/raw_samples.h"

struct address_space {
    int maps, memory; /* they stay readable whichever of the threads end */
    char *text;       /* of the maps, which the paths point into */
    size_t text_capacity;
    struct strings added_paths;
    bool is_told;                 /* of all new code, by address_space_add */
    struct raw_mapping *mappings; /* by address */
    size_t count, capacity;
    double next_reading;       /* the time at which the mappings count as out of date */
    uint64_t *known_addresses; /* what address_space_follows_call has found */
};

/* `process` is the open folder /proc/PID. Returns 0 or an errno, and must be closed in either case. */
int address_space_open(struct address_space *space, int process);
void address_space_close(struct address_space *space);

/* Whether the process has ended, or has become another program. */
bool address_space_is_gone(const struct address_space *space);

/* Returns how many bytes could be read. It ignores the protection of pages. */
size_t address_space_read(const struct address_space *space, uint64_t address, void *bytes, size_t size);

/* Reads the mappings again, which makes earlier pointers to them invalid. */
void address_space_refresh(struct address_space *space);

/* Puts a copy of a mapping in place of whatever it overlaps, which also makes pointers to them invalid. */
void address_space_add(struct address_space *space, struct raw_mapping mapping);

/* Code can be unloaded, and other code loaded in its place. So this is true now and then. */
bool address_space_is_stale(const struct address_space *space);
void address_space_make_stale(struct address_space *space);

/* The executable mapping that holds an address, or NULL. */
const struct raw_mapping *address_space_find(const struct address_space *space, uint64_t address);

/* Whether the bytes before an address are a call instruction. */
bool address_space_follows_call(struct address_space *space, uint64_t address);

#endif
