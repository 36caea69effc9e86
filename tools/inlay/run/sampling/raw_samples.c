#include "run/sampling/raw_samples.h"

#include <string.h>

#include "base/memory.h"
#include "run/sampling/layout.h"

/* Far more than any run has, and little enough that no sum over a file can overflow. */
#define MAX_WEIGHT (UINT64_C(1) << 62)

struct reader {
    struct raw_samples samples;
    uint64_t count, nanoseconds, kernel_nanoseconds; /* of the stacks so far */
    bool is_damaged;
};

/* The head of the record at an offset. Its size is 0 if no whole record is there. */
static struct record_head head_at(const char *records, size_t size, size_t offset)
{
    struct record_head head = {0};
    if (size - offset >= sizeof head)
        memcpy(&head, records + offset, sizeof head);
    return head.size >= sizeof head && head.size <= size - offset ? head : (struct record_head){0};
}

static size_t count_records(const char *records, size_t size, enum record_kind kind)
{
    size_t count = 0;
    struct record_head head;
    for (size_t offset = 0; (head = head_at(records, size, offset)).size; offset += head.size)
        count += head.kind == kind;
    return count;
}

static struct raw_address address_of(struct reader *reader, struct stored_address stored)
{
    struct raw_address address = {stored.value, NULL};
    if (stored.mapping && stored.mapping <= reader->samples.mapping_count)
        address.mapping = &reader->samples.mappings[stored.mapping - 1];
    if (stored.mapping)
        reader->is_damaged |=
            !address.mapping || stored.value < address.mapping->start || stored.value >= address.mapping->end;
    return address;
}

static const struct raw_caller *caller_of(struct reader *reader, uint32_t number)
{
    reader->is_damaged |= number > reader->samples.caller_count;
    return number && !reader->is_damaged ? &reader->samples.callers[number - 1] : NULL;
}

static void read_mapping(struct reader *reader, const char *bytes, size_t size)
{
    struct mapping_record record;
    reader->is_damaged = size <= sizeof record || bytes[size - 1] != '\0';
    if (reader->is_damaged)
        return;
    memcpy(&record, bytes, sizeof record);
    reader->samples.mappings[reader->samples.mapping_count++] =
        (struct raw_mapping){record.start, record.end, record.file_offset, bytes + sizeof record};
}

static void read_caller(struct reader *reader, const char *bytes, size_t size, uint16_t *depths)
{
    struct caller_record record;
    reader->is_damaged = size != sizeof record;
    if (reader->is_damaged)
        return;
    memcpy(&record, bytes, sizeof record);
    struct raw_caller caller = {address_of(reader, record.address), caller_of(reader, record.caller),
                                record.head.flags & CALLER_FOLLOWS_GAP};
    reader->is_damaged = reader->is_damaged || depths[record.caller] == RAW_MAX_DEPTH;
    if (reader->is_damaged)
        return;
    reader->samples.callers[reader->samples.caller_count++] = caller;
    depths[reader->samples.caller_count] = (uint16_t)(depths[record.caller] + 1);
}

static void read_stack(struct reader *reader, const char *bytes, size_t size)
{
    struct stack_record record;
    reader->is_damaged = size != sizeof record;
    if (reader->is_damaged)
        return;
    memcpy(&record, bytes, size);
    struct raw_stack stack = {
        .count = record.count,
        .nanoseconds = record.nanoseconds,
        .first_seen = record.first_seen,
        .last_seen = record.last_seen,
        .period = record.period,
        .thread = bytes + offsetof(struct stack_record, thread),
        .instruction = address_of(reader, record.instruction),
        .caller = caller_of(reader, record.caller),
        .is_in_kernel = record.head.flags & STACK_IN_KERNEL,
        .is_cut = record.head.flags & STACK_IS_CUT,
        .is_coarse = record.head.flags & STACK_IS_COARSE,
    };
    memcpy(stack.code, record.code, sizeof stack.code);
    reader->is_damaged |= record.thread[THREAD_NAME_SIZE - 1] || stack.count > MAX_WEIGHT - reader->count ||
                          stack.nanoseconds > MAX_WEIGHT - reader->nanoseconds;
    if (reader->is_damaged || stack.count == 0)
        return;
    reader->count += stack.count;
    reader->nanoseconds += stack.nanoseconds;
    reader->kernel_nanoseconds += stack.is_in_kernel ? stack.nanoseconds : 0;
    reader->samples.stacks[reader->samples.stack_count++] = stack;
}

static void read_records(struct reader *reader, const char *records, size_t size)
{
    struct raw_samples *samples = &reader->samples;
    size_t callers = count_records(records, size, RECORD_CALLER);
    samples->mappings =
        memory_zeroed(count_records(records, size, RECORD_MAPPING), sizeof *samples->mappings);
    samples->callers = memory_zeroed(callers, sizeof *samples->callers);
    samples->stacks = memory_zeroed(count_records(records, size, RECORD_STACK), sizeof *samples->stacks);
    uint16_t *depths = memory_zeroed(callers + 1, sizeof *depths);
    for (size_t offset = 0; offset < size && !reader->is_damaged;) {
        struct record_head head = head_at(records, size, offset);
        if (head.kind == RECORD_MAPPING)
            read_mapping(reader, records + offset, head.size);
        else if (head.kind == RECORD_CALLER)
            read_caller(reader, records + offset, head.size, depths);
        else if (head.kind == RECORD_STACK)
            read_stack(reader, records + offset, head.size);
        else
            reader->is_damaged = true;
        offset += head.size;
    }
    free(depths);
}

struct raw_samples raw_samples_read(FILE *file)
{
    struct sample_file_header header;
    if (fread(&header, sizeof header, 1, file) != 1)
        return (struct raw_samples){0};
    size_t size = header.size < SAMPLE_FILE_LIMIT ? header.size : SAMPLE_FILE_LIMIT;
    struct reader reader = {.samples.bytes = memory_zeroed(sizeof header.trouble + size, 1)};
    struct raw_samples *samples = &reader.samples;
    char *records = samples->bytes + sizeof header.trouble;
    size = fread(records, 1, size, file);
    read_records(&reader, records, size);

    memcpy(samples->bytes, header.trouble, sizeof header.trouble - 1);
    if (samples->bytes[0])
        samples->trouble = samples->bytes;
    else if (reader.is_damaged || size != header.size)
        samples->trouble = "its file of samples is damaged";
    /* The sampler may have added to the stacks since the header was read. */
    uint64_t stated = header.nanoseconds <= MAX_WEIGHT ? header.nanoseconds : 0;
    samples->starting_nanoseconds =
        header.starting_nanoseconds < stated ? header.starting_nanoseconds : stated;
    /* The last samples were taken after the clock was last read, so they can account for more than it. */
    uint64_t accounted = samples->starting_nanoseconds + reader.nanoseconds;
    samples->nanoseconds = stated > accounted ? stated : accounted;
    samples->unseen_nanoseconds = samples->nanoseconds - reader.nanoseconds;
    samples->unseen_kernel_nanoseconds = time_beyond(header.kernel_nanoseconds, reader.kernel_nanoseconds);
    return reader.samples;
}

void raw_samples_free(struct raw_samples *samples)
{
    free(samples->stacks);
    free(samples->callers);
    free(samples->mappings);
    free(samples->bytes);
    *samples = (struct raw_samples){0};
}
