#include "hosts/dotnet/sampling/code_map.h"

#include <string.h>

#include "base/keyed.h"
#include "base/memory.h"
#include "base/sorted.h"

bool code_next(struct cursor *array, void *item, size_t size)
{
    struct cursor bytes = cursor_take(array, size);
    if (!bytes.failed)
        memcpy(item, bytes.at, size);
    return !bytes.failed;
}

static bool read_code(struct code *code, const struct journal_entry *entry)
{
    struct cursor rest = {.at = (const uint8_t *)entry->texts[0], .left = entry->event.text_size};
    const struct code_record *record = &code->record;
    if (!code_next(&rest, &code->record, sizeof *record))
        return false;
    code->bytes = cursor_take(&rest, record->size);
    code->bodies = cursor_take(&rest, record->body_count * sizeof(struct code_body));
    code->statements = cursor_take(&rest, record->statement_count * sizeof(struct code_statement));
    code->imported = cursor_take(&rest, record->imported_count * sizeof(struct code_imported));
    code->targets = cursor_take(&rest, record->target_count * sizeof(struct code_callee));
    code->funclets = cursor_take(&rest, record->funclet_count * sizeof(uint32_t));
    code->il = cursor_take(&rest, record->il_size);
    struct cursor bodies = code->bodies;
    struct code_body root;
    if (rest.failed || !record->size || record->address > UINT64_MAX - record->size ||
        !code_next(&bodies, &root, sizeof root))
        return false;
    code->key = key_with(root.id, entry->event.variant);
    return true;
}

static void read_events(struct code_map *map, const struct journal_file *journal)
{
    size_t capacity = 0, position = 0;
    for (struct journal_entry it; journal_next(journal, &position, &it);) {
        struct code code = {.root = INLAY_NONE};
        if (it.event.kind == HELPER_NAMED && it.event.flags < MAX_HELPER_NUMBERS)
            map->helpers[it.event.flags] = it.texts[0];
        if (it.event.kind != CODE_DESCRIBED || !read_code(&code, &it))
            continue;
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
        order[i] = (struct keyed){map->codes[i].record.address, (uint32_t)i};
    keyed_sort(order, map->count);
    struct code *sorted = memory_zeroed(map->count, sizeof *sorted);
    uint64_t highest = 0;
    for (size_t i = 0; i < map->count; i++) {
        sorted[i] = map->codes[order[i].index];
        uint64_t end = sorted[i].record.address + sorted[i].record.size;
        sorted[i].end_so_far = highest = end > highest ? end : highest;
    }
    free(map->codes);
    map->codes = sorted;
}

void code_map_read(struct code_map *map, const struct journal_file *journal, const inlay_table *recording)
{
    *map = (struct code_map){0};
    read_events(map, journal);
    struct keyed *order = memory_zeroed(map->count, sizeof *order);
    find_roots(map, recording, order);
    sort_by_address(map, order);
    free(order);
}

void code_map_free(struct code_map *map)
{
    free(map->codes);
}

static size_t count_starting_by(const struct code_map *map, uint64_t address)
{
    return FIRST_ABOVE(map->codes, 0, map->count, record.address, address);
}

const struct code *code_map_find(const struct code_map *map, uint64_t address, const struct code *after)
{
    size_t left = after ? (size_t)(after - map->codes) : count_starting_by(map, address);
    while (left && map->codes[left - 1].end_so_far > address) {
        const struct code *code = &map->codes[--left];
        if (address - code->record.address < code->record.size)
            return code;
    }
    return NULL;
}
