#include "model/time/time_tree.h"

#include <string.h>

#include "base/keyed.h"
#include "base/memory.h"

enum { FIRST_INDEX_SIZE = 64 };

const char *time_kind_key(enum time_kind kind)
{
    static const char *const keys[TIME_KIND_COUNT] = {
        [TIME_OPTIMISED] = "optimised",     [TIME_UNOPTIMISED] = "unoptimised",
        [TIME_PRECOMPILED] = "precompiled", [TIME_STUBS] = "stubs",
        [TIME_HELPERS] = "helpers",         [TIME_MEMORY] = "memory",
        [TIME_COMPILING] = "compiling",     [TIME_RUNTIME] = "runtime",
        [TIME_NATIVE] = "native",           [TIME_KERNEL] = "kernel",
        [TIME_UNEXPLAINED] = "unexplained",
    };
    return keys[kind];
}

/* A slot holds its item's number plus 1, so that 0 means that it is empty. */
static struct keyed *slot_of(const struct time_index *index, uint64_t key)
{
    size_t at = key & (index->capacity - 1);
    while (index->slots[at].index && index->slots[at].key != key)
        at = (at + 1) & (index->capacity - 1);
    return &index->slots[at];
}

static void grow_index(struct time_index *index)
{
    struct time_index grown = {NULL, index->count, index->capacity ? 2 * index->capacity : FIRST_INDEX_SIZE};
    grown.slots = memory_zeroed(grown.capacity, sizeof *grown.slots);
    for (size_t i = 0; i < index->capacity; i++)
        if (index->slots[i].index)
            *slot_of(&grown, index->slots[i].key) = index->slots[i];
    free(index->slots);
    *index = grown;
}

/* The number of the item with this key, which is `next` if the key is new. */
static uint32_t number_of(struct time_index *index, uint64_t key, size_t next)
{
    if (2 * index->count >= index->capacity)
        grow_index(index);
    struct keyed *slot = slot_of(index, key);
    if (!slot->index) {
        *slot = (struct keyed){key, (uint32_t)next + 1};
        index->count++;
    }
    return slot->index - 1;
}

static void *keep_array(struct time_tree *tree, const void *items, size_t count, size_t size)
{
    char *copy = memory_zeroed(count + 1, size);
    strings_keep(&tree->texts, copy);
    return count ? memcpy(copy, items, count * size) : copy;
}

static const char *keep_text(struct time_tree *tree, const char *text)
{
    return text && text[0] ? keep_array(tree, text, strlen(text), 1) : "";
}

void time_tree_set_run(struct time_tree *tree, const char *run)
{
    tree->run = keep_text(tree, run);
}

static uint64_t key_of_frame(const struct time_frame *frame)
{
    const char *texts[] = {frame->name, frame->assembly, frame->file, frame->file_checksum};
    uint64_t key = key_with(key_with(0, frame->role), frame->kind);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        key = key_with(key, texts[i] && texts[i][0] ? key_of_bytes(texts[i], strlen(texts[i])) : 0);
    for (uint32_t i = 0; i < frame->candidate_count; i++)
        key = key_with(key_with(key, frame->candidates[i].frame), frame->candidates[i].line);
    return key;
}

uint32_t time_tree_frame(struct time_tree *tree, const struct time_frame *frame)
{
    uint32_t number = number_of(&tree->frame_index, key_of_frame(frame), tree->frame_count);
    if (number < tree->frame_count)
        return number;
    struct time_frame copy = *frame;
    copy.name = keep_text(tree, frame->name);
    copy.assembly = keep_text(tree, frame->assembly);
    copy.file = keep_text(tree, frame->file);
    copy.file_checksum = keep_text(tree, frame->file_checksum);
    copy.candidates = keep_array(tree, frame->candidates, frame->candidate_count, sizeof *frame->candidates);
    tree->frames = memory_grow(tree->frames, tree->frame_count, &tree->frame_capacity, sizeof copy);
    tree->frames[tree->frame_count++] = copy;
    return number;
}

static void add_node(struct time_tree *tree, struct time_node node)
{
    tree->nodes = memory_grow(tree->nodes, tree->node_count, &tree->node_capacity, sizeof node);
    tree->nodes[tree->node_count++] = node;
}

uint32_t time_tree_step(struct time_tree *tree, uint32_t parent, uint32_t frame, uint32_t line)
{
    if (tree->node_count == 0)
        add_node(tree, (struct time_node){0});
    const uint32_t identity[] = {parent, frame, line};
    uint32_t number = number_of(&tree->node_index, key_of_bytes(identity, sizeof identity), tree->node_count);
    if (number == tree->node_count)
        add_node(tree, (struct time_node){.parent = parent, .frame = frame, .line = line});
    return number;
}

static void add_amount(struct time_amount *sum, struct time_amount amount)
{
    sum->nanoseconds += amount.nanoseconds;
    sum->samples += amount.samples;
}

void time_tree_charge(struct time_tree *tree, uint32_t node, struct time_amount amount)
{
    add_amount(&tree->nodes[node].own, amount);
    add_amount(&tree->all, amount);
}

/* Ranges, hits and targets all start with their offset. Those with equal offsets keep their order. */
static void *keep_by_offset(struct time_tree *tree, const void *items, uint32_t count, size_t size)
{
    struct keyed *order = memory_zeroed(count, sizeof *order);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t offset;
        memcpy(&offset, (const char *)items + i * size, sizeof offset);
        order[i] = (struct keyed){offset, i};
    }
    keyed_sort(order, count);
    char *copy = keep_array(tree, items, count, size);
    for (uint32_t i = 0; i < count; i++)
        memcpy(copy + i * size, (const char *)items + order[i].index * size, size);
    free(order);
    return copy;
}

static void merge_hits(struct time_code *code)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < code->hit_count; i++) {
        if (kept && code->hits[kept - 1].offset == code->hits[i].offset)
            add_amount(&code->hits[kept - 1].own, code->hits[i].own);
        else
            code->hits[kept++] = code->hits[i];
    }
    code->hit_count = kept;
}

void time_tree_add_code(struct time_tree *tree, const struct time_code *code)
{
    struct time_code copy = *code;
    copy.tier = keep_text(tree, code->tier);
    copy.processor = keep_text(tree, code->processor);
    copy.bytes = keep_array(tree, code->bytes, code->size, 1);
    copy.ranges = keep_by_offset(tree, code->ranges, code->range_count, sizeof *code->ranges);
    copy.hits = keep_by_offset(tree, code->hits, code->hit_count, sizeof *code->hits);
    copy.targets = keep_by_offset(tree, code->targets, code->target_count, sizeof *code->targets);
    merge_hits(&copy);
    tree->codes = memory_grow(tree->codes, tree->code_count, &tree->code_capacity, sizeof copy);
    tree->codes[tree->code_count++] = copy;
}

void time_tree_free(struct time_tree *tree)
{
    free(tree->frames);
    free(tree->nodes);
    free(tree->codes);
    free(tree->frame_index.slots);
    free(tree->node_index.slots);
    strings_free(&tree->texts);
    *tree = (struct time_tree){0};
}
