#include "hosts/dotnet/sampling/code_map.h"

#include "base/keyed.h"
#include "base/memory.h"

/* Returns false at the end of the text, or at anything that is not a number. */
static bool next_hex(const char **text, uint64_t *number)
{
    const char *start = *text;
    char *end = NULL;
    *number = strtoull(start, &end, 16);
    *text = end;
    return end != start;
}

static void read_codes(struct code_map *map, const struct journal_file *journal)
{
    size_t capacity = 0, position = 0;
    for (struct journal_entry it; journal_next(journal, &position, &it);) {
        struct code code = {.statements = it.texts[1], .has_loop = it.event.flags != 0};
        const char *place = it.texts[0];
        uint64_t id = 0;
        if (it.event.kind != CODE_PLACED || !next_hex(&place, &id) || !next_hex(&place, &code.start) ||
            !next_hex(&place, &code.size))
            continue;
        code.key = key_with(id, it.event.variant);
        map->codes = memory_grow(map->codes, map->count, &capacity, sizeof code);
        map->codes[map->count++] = code;
    }
}

static struct keyed *sorted_roots(const inlay_table *table, size_t *count)
{
    struct keyed *roots = NULL;
    size_t capacity = 0;
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root)) {
        inlay_entry entry = inlay_node_entry(table, root);
        roots = memory_grow(roots, *count, &capacity, sizeof *roots);
        roots[(*count)++] = (struct keyed){key_with(entry.method.id, entry.variant), root};
    }
    keyed_sort(roots, *count);
    return roots;
}

/* A method that was compiled twice in one variant is in the journal and the recording in the same order. */
static void find_roots(struct code_map *map, const inlay_table *recording, struct keyed *order)
{
    for (size_t i = 0; i < map->count; i++)
        order[i] = (struct keyed){map->codes[i].key, (uint32_t)i};
    keyed_sort(order, map->count);
    size_t root_count = 0, at = 0;
    struct keyed *roots = sorted_roots(recording, &root_count);
    for (size_t i = 0; i < map->count; i++) {
        while (at < root_count && roots[at].key < order[i].key)
            at++;
        if (at < root_count && roots[at].key == order[i].key)
            map->codes[order[i].index].root = roots[at++].index;
    }
    free(roots);
}

static void sort_by_address(struct code_map *map, struct keyed *order)
{
    for (size_t i = 0; i < map->count; i++)
        order[i] = (struct keyed){map->codes[i].start, (uint32_t)i};
    keyed_sort(order, map->count);
    struct code *sorted = memory_zeroed(map->count, sizeof *sorted);
    for (size_t i = 0; i < map->count; i++)
        sorted[i] = map->codes[order[i].index];
    free(map->codes);
    map->codes = sorted;
}

struct code_map code_map_read(const struct journal_file *journal, const inlay_table *recording)
{
    struct code_map map = {0};
    read_codes(&map, journal);
    struct keyed *order = memory_zeroed(map.count, sizeof *order);
    find_roots(&map, recording, order);
    sort_by_address(&map, order);
    free(order);
    return map;
}

void code_map_free(struct code_map *map)
{
    free(map->codes);
}

/* Where the memory of collected code was used again, the code that starts nearest gets the address. */
const struct code *code_map_find(const struct code_map *map, uint64_t address)
{
    size_t low = 0, high = map->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (map->codes[middle].start <= address)
            low = middle + 1;
        else
            high = middle;
    }
    const struct code *code = low ? &map->codes[low - 1] : NULL;
    return code && address - code->start < code->size ? code : NULL;
}

struct statement code_statement_at(const struct code *code, uint64_t address)
{
    uint64_t native = 0, offset = 0, nearest = 0;
    struct statement statement = {0};
    for (const char *at = code->statements; next_hex(&at, &native) && next_hex(&at, &offset);) {
        if (native <= address - code->start && native >= nearest) {
            nearest = native;
            statement = (struct statement){(uint32_t)offset, UINT32_MAX};
        }
    }
    for (const char *at = code->statements; next_hex(&at, &native) && next_hex(&at, &offset);)
        if (offset > statement.start && offset < statement.end)
            statement.end = (uint32_t)offset;
    return statement;
}
