/* The file of raw samples, from its writer to its reader. */
#include <fcntl.h>
#include <unistd.h>

#include "base/memory.h"
#include "fuzz/targets.h"
#include "lib/scripts.h"
#include "run/sampling/sample_file.h"

TestSuite(sample_file, .init = enter_scratch, .fini = leave_scratch, .timeout = 120);

enum { WEIGHT = 1000, SMALL_LIMIT = 1 << 16 };

static const struct raw_mapping library = {0x10000, 0x90000, 0x2000, "/lib/a b.so"};

static struct sample_file open_samples(void)
{
    struct sample_file file;
    cr_assert(sample_file_open(&file, open("samples", O_RDWR | O_CREAT, S_IRWXU), SMALL_LIMIT));
    return file;
}

static struct raw_samples read_samples(void)
{
    FILE *file = fopen("samples", "re");
    struct raw_samples samples = raw_samples_read(file);
    fclose(file);
    return samples;
}

/* Stacks with different numbers have no address in common. */
static void add_stack(struct sample_file *file, const struct raw_mapping *mapping, uint64_t number,
                      size_t depth)
{
    static struct walked_stack walked;
    uint64_t address = mapping->start + number * 32;
    walked.stack = (struct raw_stack){.count = 1,
                                      .nanoseconds = WEIGHT,
                                      .thread = "worker",
                                      .instruction = {address, mapping},
                                      .code = {0xc3}};
    walked.depth = depth;
    for (size_t i = 0; i < depth; i++)
        walked.callers[i] = (struct raw_caller){.address = {address + 2 + i, mapping}, .follows_gap = i == 1};
    sample_file_add(file, &walked);
}

Test(sample_file, stacks_read_back_while_it_is_open)
{
    struct sample_file file = open_samples();
    struct raw_mapping grown = library;
    grown.end *= 2;
    add_stack(&file, &library, 0, 2);
    add_stack(&file, &grown, 0, 2);
    file.header->nanoseconds = (uint64_t)5 * WEIGHT;
    struct raw_samples samples = read_samples();
    cr_assert(samples.stack_count == 1 && !samples.trouble);
    const struct raw_stack *stack = samples.stacks;
    cr_expect(stack->count == 2 && stack->nanoseconds == (uint64_t)2 * WEIGHT && stack->code[0] == 0xc3);
    cr_expect_eq(samples.unseen_nanoseconds, (uint64_t)3 * WEIGHT);
    cr_expect_str_eq(stack->thread, "worker");
    cr_expect_str_eq(stack->instruction.mapping->path, library.path);
    cr_expect_eq(stack->instruction.mapping->file_offset, library.file_offset);
    cr_expect(stack->caller->address.value == 0x10002 && !stack->caller->follows_gap);
    cr_expect(stack->caller->caller->follows_gap && !stack->caller->caller->caller);
    raw_samples_free(&samples);
    sample_file_close(&file);
}

Test(sample_file, a_sample_belongs_to_the_period_in_which_it_was_taken)
{
    struct sample_file file = open_samples();
    const struct period_mark marks[] = {{300, 0}, {100, 7}, {200, 8}};
    cr_assert(pwrite(file.file, marks, sizeof marks, 0) == sizeof marks);
    static struct walked_stack walked;
    for (uint64_t time = 50; time < 400; time += 50) {
        walked.stack = (struct raw_stack){
            .count = 1, .first_seen = time, .thread = "", .instruction = {library.start, &library}};
        sample_file_add(&file, &walked);
    }
    struct raw_samples samples = read_samples();
    cr_assert_eq(samples.stack_count, 3);
    cr_expect(samples.stacks[0].period == 0 && samples.stacks[0].count == 3);
    cr_expect(samples.stacks[1].period == 7 && samples.stacks[1].count == 2);
    cr_expect(samples.stacks[2].period == 8 && samples.stacks[2].count == 2);
    raw_samples_free(&samples);
    sample_file_close(&file);
}

Test(sample_file, code_that_replaces_other_code_is_kept_apart)
{
    struct sample_file file = open_samples();
    struct raw_mapping other = library;
    other.path = "/lib/other.so";
    add_stack(&file, &library, 0, 1);
    add_stack(&file, &other, 0, 1);
    sample_file_close(&file);
    struct raw_samples samples = read_samples();
    cr_assert_eq(samples.stack_count, 2);
    cr_expect_str_eq(samples.stacks[1].caller->address.mapping->path, other.path);
    raw_samples_free(&samples);
}

Test(sample_file, when_it_is_full_stacks_lose_detail_and_no_time_is_lost)
{
    enum { STACKS = 5000, DEPTH = 20 };
    struct sample_file file = open_samples();
    for (uint64_t i = 0; i <= STACKS; i++)
        add_stack(&file, &library, i % STACKS, DEPTH);
    cr_expect_leq(file.reserved, SMALL_LIMIT);
    sample_file_close(&file);
    struct raw_samples samples = read_samples();
    cr_expect_eq(samples.nanoseconds, (uint64_t)(STACKS + 1) * WEIGHT);
    cr_expect(samples.stacks[0].count == 2 && !samples.stacks[0].is_cut, "a known stack stays whole");
    bool has_depth[DEPTH + 1] = {0};
    for (size_t i = 0; i < samples.stack_count; i++) {
        size_t depth = 0;
        for (const struct raw_caller *caller = samples.stacks[i].caller; caller; caller = caller->caller)
            depth++;
        has_depth[depth] = true;
        cr_expect_eq(samples.stacks[i].is_cut, depth < DEPTH);
        cr_expect_eq(samples.stacks[i].is_coarse, i == samples.stack_count - 1);
    }
    cr_expect(has_depth[8] && has_depth[1] && has_depth[0]);
    raw_samples_free(&samples);
}

Test(sample_file, with_any_byte_damaged_or_cut_anywhere_it_is_still_read)
{
    static const uint8_t values[] = {0, 1, 2, 3, 8, 0x7f, 0xff};
    struct sample_file file = open_samples();
    add_stack(&file, &library, 0, 2);
    add_stack(&file, &library, 1, 1);
    uint8_t *bytes = (uint8_t *)file.header;
    size_t size = sizeof *file.header + file.header->size;
    for (size_t at = 0; at < size; at++) {
        uint8_t sound = bytes[at];
        for (size_t i = 0; i < COUNT_OF(values); i++) {
            bytes[at] = values[i];
            fuzz_raw_samples(bytes, size);
        }
        bytes[at] = sound;
        fuzz_raw_samples(bytes, at);
    }
    file.header->size--;
    struct raw_samples samples = read_samples();
    cr_expect_eq(samples.stack_count, 1);
    cr_expect_str_eq(samples.trouble, "its file of samples is damaged");
    raw_samples_free(&samples);
    sample_file_close(&file);
}
