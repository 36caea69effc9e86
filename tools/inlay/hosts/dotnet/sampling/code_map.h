/* Where a sampled process had the code of each compilation, as its journal says. */
#ifndef INLAY_HOSTS_DOTNET_SAMPLING_CODE_MAP_H
#define INLAY_HOSTS_DOTNET_SAMPLING_CODE_MAP_H

#include "coreclr/sampling/code_record.h"
#include "coreclr/symbols/cursor.h"
#include "run/journals.h"

struct code {
    struct code_record record;
    /* The record's arrays, each with as many items as it says. There is at least one body. */
    struct cursor bytes, bodies, statements, imported, targets, funclets, il;
    uint64_t key;        /* of its method's id and its variant */
    inlay_node root;     /* INLAY_NONE if the recording lacks it */
    uint64_t end_so_far; /* the highest end of this code and those before it */
};

enum { MAX_HELPER_NUMBERS = 512 };

struct code_map {
    struct code *codes; /* by address */
    size_t count;
    const char *helpers[MAX_HELPER_NUMBERS]; /* their names, or NULL */
};

/* The map borrows from the journal. */
void code_map_read(struct code_map *map, const struct journal_file *journal, const inlay_table *recording);
void code_map_free(struct code_map *map);

/*
 * The code that has held an address, or NULL. There are several if collected code's memory was used again.
 * Start with `after` = NULL, and pass each answer for the next.
 */
const struct code *code_map_find(const struct code_map *map, uint64_t address, const struct code *after);

/* Copies the next item of one of a code's arrays. Returns false at the end. */
bool code_next(struct cursor *array, void *item, size_t size);

#endif
