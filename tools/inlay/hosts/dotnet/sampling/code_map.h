/* Where a sampled process had the code of each compilation, as its journal says. */
#ifndef INLAY_HOSTS_DOTNET_SAMPLING_CODE_MAP_H
#define INLAY_HOSTS_DOTNET_SAMPLING_CODE_MAP_H

#include "run/journals.h"

struct code {
    uint64_t start, size;
    uint64_t key;           /* of its method's id and its variant */
    inlay_node root;        /* INLAY_NONE if the recording lacks it */
    const char *statements; /* the second text of CODE_PLACED */
    bool has_loop;
};

struct code_map {
    struct code *codes; /* by address */
    size_t count;
};

/* The map borrows from the journal. */
struct code_map code_map_read(const struct journal_file *journal, const inlay_table *recording);
void code_map_free(struct code_map *map);

/* The code that holds an address, or NULL. */
const struct code *code_map_find(const struct code_map *map, uint64_t address);

/* A range of offsets in the root, without its end. */
struct statement {
    uint32_t start, end;
};

/* The statement of the root that the instruction at an address belongs to. It is empty if that is not known.
 */
struct statement code_statement_at(const struct code *code, uint64_t address);

#endif
