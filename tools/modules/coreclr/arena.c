#include "arena.h"

#include <stdlib.h>
#include <string.h>

enum { BLOCK_SIZE = 32 * 1024, ALIGNMENT = 8 };

struct arena_block {
    struct arena_block *older;
    char bytes[];
};

static void *allocate(struct arena *arena, size_t size)
{
    size = (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (size > arena->room || !arena->blocks) {
        size_t room = size > BLOCK_SIZE ? size : BLOCK_SIZE;
        struct arena_block *block = malloc(sizeof *block + room);
        if (!block) {
            arena->failed = true;
            return NULL;
        }
        block->older = arena->blocks;
        arena->blocks = block;
        arena->next = block->bytes;
        arena->room = room;
    }
    arena->next += size;
    arena->room -= size;
    return arena->next - size;
}

void *arena_zeroed(struct arena *arena, size_t size)
{
    void *memory = allocate(arena, size);
    return memory ? memset(memory, 0, size) : NULL;
}

void *arena_copy(struct arena *arena, const void *bytes, size_t size)
{
    char *copy = allocate(arena, size + 1);
    if (!copy)
        return NULL;
    copy[size] = '\0';
    return memcpy(copy, bytes, size);
}

void arena_free(struct arena *arena)
{
    while (arena->blocks) {
        struct arena_block *block = arena->blocks;
        arena->blocks = block->older;
        free(block);
    }
}
