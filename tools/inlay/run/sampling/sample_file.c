#include "run/sampling/sample_file.h"

#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/memory.h"

enum { GROWTH = 1 << 16, FIRST_INDEX_CAPACITY = 1 << 10 };

/* A stack is counted in the first of these forms that the file has already, or still has room for. */
static const struct detail {
    size_t depth;
    unsigned percent_full; /* up to which the file takes new records in this form */
    bool is_coarse;
} details[] = {
    {RAW_MAX_DEPTH, 60, false}, {8, 75, false}, {1, 85, false}, {0, 97, false}, {0, 100, true},
};

/* To touch a page with no disk space behind it would kill the sampler. Returns 0 or an errno. */
static int reserve(struct sample_file *samples, size_t size)
{
    int cause =
        size > samples->reserved ? posix_fallocate(samples->file, (off_t)samples->reserved, GROWTH) : 0;
    if (size > samples->reserved && !cause)
        samples->reserved += GROWTH;
    return cause;
}

bool sample_file_open(struct sample_file *samples, int file, size_t limit)
{
    *samples = (struct sample_file){.file = file, .limit = limit, .index_capacity = FIRST_INDEX_CAPACITY};
    samples->header = mmap(NULL, limit, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    samples->index = memory_zeroed(samples->index_capacity, sizeof *samples->index);
    if (samples->header != MAP_FAILED && reserve(samples, sizeof *samples->header) == 0)
        return true;
    sample_file_close(samples);
    return false;
}

void sample_file_close(struct sample_file *samples)
{
    if (samples->header != MAP_FAILED)
        munmap(samples->header, samples->limit);
    close(samples->file);
    free(samples->index);
}

void sample_file_note_trouble(struct sample_file *samples, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    if (!samples->header->trouble[0])
        vsnprintf(samples->header->trouble, sizeof samples->header->trouble, format, values);
    va_end(values);
}

/* ---- The index ---- */

/* The entry with this key, or the free one where it belongs, whose `index` is 0. */
static struct keyed *entry_for(const struct sample_file *samples, uint64_t key)
{
    size_t mask = samples->index_capacity - 1, place = (size_t)key & mask;
    while (samples->index[place].index && samples->index[place].key != key)
        place = (place + 1) & mask;
    return &samples->index[place];
}

static uint32_t remember(struct sample_file *samples, uint64_t key, uint32_t value)
{
    *entry_for(samples, key) = (struct keyed){key, value};
    if (++samples->index_count < samples->index_capacity / 4 * 3)
        return value;
    struct keyed *old = samples->index;
    samples->index_capacity *= 2;
    samples->index = memory_zeroed(samples->index_capacity, sizeof *old);
    for (size_t i = 0; i < samples->index_capacity / 2; i++)
        if (old[i].index)
            *entry_for(samples, old[i].key) = old[i];
    free(old);
    return value;
}

/* It does not change when the mapping grows, so that the stacks through it stay the same. */
static uint64_t key_of_address(uint64_t key, struct raw_address address)
{
    const struct raw_mapping *mapping = address.mapping;
    key = key_with(key, address.value);
    if (!mapping || !mapping->path[0])
        return key;
    return key_with(key_with(key, mapping->start - mapping->file_offset),
                    key_of_bytes(mapping->path, strlen(mapping->path)));
}

/* ---- Records. Each function returns 0 or false if there is no room. ---- */

/* Returns the record's offset in the file. */
static uint32_t append(struct sample_file *samples, const struct detail *detail, const void *record,
                       size_t size)
{
    size_t offset = sizeof *samples->header + samples->header->size;
    if (offset + size > samples->limit / 100 * detail->percent_full)
        return 0;
    int cause = reserve(samples, offset + size);
    if (cause) {
        sample_file_note_trouble(samples, "its file of samples could not grow: %s", strerror(cause));
        return 0;
    }
    memcpy((char *)samples->header + offset, record, size);
    /* A reader that sees the new size must see the record too. */
    atomic_thread_fence(memory_order_release);
    samples->header->size += size;
    return (uint32_t)offset;
}

static uint32_t store_mapping(struct sample_file *samples, const struct detail *detail,
                              const struct raw_mapping *mapping)
{
    uint64_t key =
        key_of_address(key_with(RECORD_MAPPING, mapping->end), (struct raw_address){mapping->start, mapping});
    uint32_t number = entry_for(samples, key)->index;
    if (number)
        return number;
    struct {
        struct mapping_record fixed;
        char path[PATH_MAX];
    } record = {0};
    size_t length = strnlen(mapping->path, sizeof record.path - 1);
    size_t size = sizeof record.fixed + (length / RECORD_ALIGNMENT + 1) * RECORD_ALIGNMENT;
    record.fixed = (struct mapping_record){.head = {RECORD_MAPPING, 0, (uint16_t)size},
                                           .start = mapping->start,
                                           .end = mapping->end,
                                           .file_offset = mapping->file_offset};
    memcpy(record.path, mapping->path, length);
    return append(samples, detail, &record, size) ? remember(samples, key, ++samples->mapping_count) : 0;
}

static bool store_address(struct sample_file *samples, const struct detail *detail,
                          struct raw_address address, struct stored_address *stored)
{
    stored->value = address.value;
    stored->mapping = address.mapping ? store_mapping(samples, detail, address.mapping) : 0;
    return stored->mapping || !address.mapping;
}

static uint32_t store_caller(struct sample_file *samples, const struct detail *detail,
                             const struct raw_caller *caller, uint32_t outer)
{
    struct caller_record record = {
        .head = {RECORD_CALLER, caller->follows_gap ? CALLER_FOLLOWS_GAP : 0, sizeof record},
        .caller = outer};
    uint64_t key =
        key_of_address(key_of_bytes(&record, offsetof(struct caller_record, address)), caller->address);
    uint32_t number = entry_for(samples, key)->index;
    if (number)
        return number;
    bool is_stored = store_address(samples, detail, caller->address, &record.address) &&
                     append(samples, detail, &record, sizeof record);
    return is_stored ? remember(samples, key, ++samples->caller_count) : 0;
}

/* Returns the record's offset. */
static uint32_t store_stack(struct sample_file *samples, const struct detail *detail,
                            const struct raw_stack *stack, uint32_t caller)
{
    unsigned flags = (stack->is_in_kernel ? STACK_IN_KERNEL : 0U) | (stack->is_cut ? STACK_IS_CUT : 0U) |
                     (stack->is_coarse ? STACK_IS_COARSE : 0U);
    struct stack_record record = {
        .head = {RECORD_STACK, (uint8_t)flags, sizeof record}, .caller = caller, .period = stack->period};
    memcpy(record.code, stack->code, sizeof record.code);
    memcpy(record.thread, stack->thread, strnlen(stack->thread, sizeof record.thread - 1));
    uint64_t key =
        key_of_address(key_of_bytes(&record, offsetof(struct stack_record, instruction)), stack->instruction);
    uint32_t offset = entry_for(samples, key)->index;
    if (offset)
        return offset;

    bool is_stored = store_address(samples, detail, stack->instruction, &record.instruction);
    offset = is_stored ? append(samples, detail, &record, sizeof record) : 0;
    return offset ? remember(samples, key, offset) : 0;
}

static struct raw_stack coarse_stack(const struct raw_mapping *mapping)
{
    return (struct raw_stack){.thread = "",
                              .instruction = {mapping ? mapping->start : 0, mapping},
                              .is_cut = true,
                              .is_coarse = true};
}

/* A sample can reach the file well after it was taken. */
static uint64_t period_at(const struct sample_file *samples, uint64_t time)
{
    struct period_mark latest = {0};
    for (size_t i = 0; i < PERIOD_MARKS; i++) {
        struct period_mark mark = samples->header->marks[i];
        latest = mark.start <= time && mark.start > latest.start ? mark : latest;
    }
    return latest.period;
}

static uint32_t store_in_detail(struct sample_file *samples, const struct detail *detail,
                                const struct walked_stack *walked)
{
    struct raw_stack stack =
        detail->is_coarse ? coarse_stack(walked->stack.instruction.mapping) : walked->stack;
    stack.period = period_at(samples, walked->stack.first_seen);
    stack.is_cut |= walked->depth > detail->depth;
    uint32_t caller = 0;
    for (size_t i = walked->depth < detail->depth ? walked->depth : detail->depth; i-- > 0;) {
        caller = store_caller(samples, detail, &walked->callers[i], caller);
        if (!caller)
            return 0;
    }
    return store_stack(samples, detail, &stack, caller);
}

void sample_file_add(struct sample_file *samples, const struct walked_stack *walked)
{
    uint32_t offset = 0;
    for (size_t i = 0; !offset && i < COUNT_OF(details); i++)
        offset = store_in_detail(samples, &details[i], walked);
    if (!offset)
        return;
    struct stack_record *record = (void *)((char *)samples->header + offset);
    /* The samples of different cores may come out of order. */
    if (record->count == 0 || walked->stack.first_seen < record->first_seen)
        record->first_seen = walked->stack.first_seen;
    if (walked->stack.last_seen > record->last_seen)
        record->last_seen = walked->stack.last_seen;
    record->count += walked->stack.count;
    record->nanoseconds += walked->stack.nanoseconds;
}
