/* The sampler's file, which the program may have overwritten. */
#include <string.h>

#include "base/memory.h"
#include "fuzz/require.h"
#include "fuzz/targets.h"
#include "run/sampling/layout.h"
#include "run/sampling/raw_samples.h"

static void check_address(const struct raw_samples *samples, struct raw_address address)
{
    const struct raw_mapping *mapping = address.mapping;
    require(!mapping || ((size_t)(mapping - samples->mappings) < samples->mapping_count &&
                         address.value >= mapping->start && address.value < mapping->end &&
                         strlen(mapping->path) < UINT16_MAX),
            "an address is outside its mapping");
}

static void check_stack(const struct raw_samples *samples, const struct raw_stack *stack)
{
    require(stack->count && strlen(stack->thread) < THREAD_NAME_SIZE, "a stack is out of range");
    check_address(samples, stack->instruction);
    size_t depth = 0;
    for (const struct raw_caller *caller = stack->caller; caller; caller = caller->caller) {
        require(++depth <= RAW_MAX_DEPTH, "a stack is too deep");
        check_address(samples, caller->address);
    }
}

void fuzz_raw_samples(const uint8_t *bytes, size_t size)
{
    char *copy = memcpy(memory_zeroed(size + 1, 1), bytes, size);
    FILE *file = memory_required(fmemopen(copy, size, "r"));
    struct raw_samples samples = raw_samples_read(file);
    uint64_t left = samples.nanoseconds;
    for (size_t i = 0; i < samples.stack_count; i++) {
        check_stack(&samples, &samples.stacks[i]);
        require(samples.stacks[i].nanoseconds <= left, "the stacks have more time than the process");
        left -= samples.stacks[i].nanoseconds;
    }
    require(left == samples.unseen_nanoseconds, "the times do not add up");
    raw_samples_free(&samples);
    fclose(file);
    free(copy);
}
