/* The samples say where the CPU time went, and by which calls. */
#include <fcntl.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "lib/scripts.h"
#include "run/sampling/stops/pace.h"
#include "run/sampling/ticks/ticks.h"
#include "sampler/sampled.h"
#include "sampler/spins.h"

SUITE_OF_EACH_METHOD(sampler_truth);

static double share_of(const struct raw_samples *samples, spin_function *function)
{
    uint64_t time = 0;
    for (size_t i = 0; i < samples->stack_count; i++)
        if (is_in_spin(samples->stacks[i].instruction.value, (uintptr_t)function))
            time += samples->stacks[i].nanoseconds;
    return (double)time / (double)samples->nanoseconds;
}

static const struct raw_stack *heaviest_stack(const struct raw_samples *samples)
{
    const struct raw_stack *heaviest = samples->stacks;
    for (size_t i = 0; i < samples->stack_count; i++)
        if (samples->stacks[i].count > heaviest->count)
            heaviest = &samples->stacks[i];
    return heaviest;
}

/* ---- Weights ---- */

static void *spin_in_bursts(void *unused)
{
    while (!board->must_end) {
        spin_second(LONG_SPIN);
        nap();
    }
    board->numbers[1] = thread_nanoseconds();
    return unused;
}

/* Both threads are nearly always runnable, but the nicer one gets less of their one core. */
static void *spin_nicely(void *unused)
{
    setpriority(PRIO_PROCESS, (id_t)gettid(), getpriority(PRIO_PROCESS, 0) + 5);
    while (!board->must_end)
        spin_second(SHORT_SPIN);
    board->numbers[1] = thread_nanoseconds();
    return unused;
}

static void *(*second_thread)(void *);

static int share_one_core(void)
{
    cpu_set_t cores;
    CPU_ZERO(&cores);
    CPU_SET((size_t)sched_getcpu(), &cores);
    sched_setaffinity(0, sizeof cores, &cores);
    pthread_t other = start_thread(second_thread);
    spin_to_the_end();
    board->numbers[0] = thread_nanoseconds();
    return pthread_join(other, NULL);
}

TEST_OF_EACH_METHOD(sampler_truth, weights_follow_cpu_time_when_threads_wait_for_a_core)
{
    void *(*const kinds[])(void *) = {spin_nicely, spin_in_bursts};
    for (size_t i = 0; i < 2; i++) {
        second_thread = kinds[i];
        struct raw_samples samples = sampled_run(share_one_core, 150);
        double truth = (double)board->numbers[1] / (double)(board->numbers[0] + board->numbers[1]);
        double first = share_of(&samples, spin_first), second = share_of(&samples, spin_second);
        cr_expect_float_eq(second / (first + second), truth, 0.08, "%g and %g, not %g", first, second, truth);
        raw_samples_free(&samples);
    }
}

static void *live_briefly(void *unused)
{
    spin_second((uint64_t)SHORT_SPIN * 10);
    return unused;
}

static int start_many_brief_threads(void)
{
    while (!board->must_end)
        pthread_join(start_thread(live_briefly), NULL);
    return 0;
}

TEST_OF_EACH_METHOD(sampler_truth, short_lived_threads_count)
{
    struct raw_samples samples = sampled_run(start_many_brief_threads, 100);
    cr_expect_gt(share_of(&samples, spin_second), 0.5, "%g", share_of(&samples, spin_second));
    raw_samples_free(&samples);
}

static void *wake_late(void *unused)
{
    prctl(PR_SET_NAME, "late) R (");
    while (sampled_count(getpid()) < 100)
        sleep(1);
    board->numbers[0] = true;
    while (!board->must_end)
        spin_second(SHORT_SPIN);
    return unused;
}

static void *sleep_for_ever(void *unused)
{
    pause();
    return unused;
}

static int keep_idle_threads(void)
{
    for (int i = 0; i < 200; i++)
        start_thread(sleep_for_ever);
    start_thread(wake_late);
    while (!board->numbers[0])
        spin_first(SHORT_SPIN);
    while (!board->must_end)
        nap();
    return 0;
}

TEST_OF_EACH_METHOD(sampler_truth, an_idle_thread_among_hundreds_is_found_when_it_wakes)
{
    pid_t pid = sampled_start(keep_idle_threads);
    while (!board->numbers[0])
        nap();
    sampled_await(pid, sampled_count(pid) + 20);
    sampled_end(pid);
    struct raw_samples samples = sampled_read(pid);
    cr_expect_gt(share_of(&samples, spin_second), 0);
    for (size_t i = 0; i < samples.stack_count; i++)
        if (is_in_spin(samples.stacks[i].instruction.value, (uintptr_t)spin_second))
            cr_expect_str_eq(samples.stacks[i].thread, "late) R (");
    raw_samples_free(&samples);
}

enum { EARLY_NANOSECONDS = 100000000 };

static int ask_late(void)
{
    while (thread_nanoseconds() < EARLY_NANOSECONDS)
        spin_second(SHORT_SPIN);
    sampled_ask();
    return spin_to_the_end();
}

TEST_OF_EACH_METHOD(sampler_truth, time_that_no_sample_saw_is_known_and_each_process_has_its_own)
{
    pid_t late = sampled_fork(ask_late), other = sampled_start(spin_to_the_end);
    sampled_await(late, 10);
    sampled_await(other, 10);
    sampled_end(late);
    sampled_end(other);
    struct raw_samples samples = sampled_read(late);
    cr_expect_geq(samples.unseen_nanoseconds, EARLY_NANOSECONDS);
    cr_expect_geq(samples.starting_nanoseconds, EARLY_NANOSECONDS);
    cr_expect_lt(samples.unseen_nanoseconds, samples.nanoseconds);
    cr_expect_eq(share_of(&samples, spin_second), 0);
    raw_samples_free(&samples);
}

TEST_OF_EACH_METHOD(sampler_truth, the_time_before_the_window_is_left_out)
{
    sampled_restart(3600);
    pid_t pid = sampled_fork(ask_late);
    sampled_end(pid);
    cr_assert(sampler_stop(&sampler));
    struct raw_samples samples = sampled_read(pid);
    cr_expect(samples.stack_count == 0 && samples.nanoseconds == 0);
    cr_expect_str_eq(samples.trouble, "the run ended within the time that --after leaves out");
    raw_samples_free(&samples);
}

static int spin_and_read_zeros(void)
{
    static char zeros[1 << 20];
    for (int device = open("/dev/zero", O_RDONLY); !board->must_end;) {
        uint64_t start = thread_nanoseconds();
        for (int i = 0; i < 8; i++)
            if (read(device, zeros, sizeof zeros) < 0)
                return 1;
        board->numbers[0] += thread_nanoseconds() - start;
        spin_first(SHORT_SPIN);
    }
    board->numbers[1] = thread_nanoseconds();
    return 0;
}

static void expect_time_in_kernel(void)
{
    struct raw_samples samples = sampled_run(spin_and_read_zeros, 400);
    double truth = (double)board->numbers[0] / (double)board->numbers[1];
    /* The kernel's own count is only a bound, by which the rest is known not to be the program's. */
    double in_program = 0;
    for (size_t i = 0; i < samples.stack_count; i++)
        in_program += samples.stacks[i].is_in_kernel ? 0 : (double)samples.stacks[i].nanoseconds;
    cr_expect_float_eq(in_program / (double)samples.nanoseconds, 1 - truth, 0.15);
    cr_expect_gt(2 * samples.unseen_kernel_nanoseconds + samples.nanoseconds / 4, samples.unseen_nanoseconds);
    raw_samples_free(&samples);
}

Test(sampler_truth_ticks, time_in_the_kernel_is_known_with_and_without_privilege)
{
    expect_time_in_kernel();
    sampled_give_up_privilege();
    sampled_need_ticks();
    board->numbers[0] = 0;
    expect_time_in_kernel();
}

static void *spin_second_to_the_end(void *unused)
{
    while (!board->must_end)
        spin_second(SHORT_SPIN);
    return unused;
}

/* The thread starts after the first timers, and lives through their replacement. */
static int start_thread_late(void)
{
    while (sampled_count(getpid()) < 5)
        spin_first(SHORT_SPIN);
    return pthread_join(start_thread(spin_second_to_the_end), NULL);
}

Test(sampler_truth_ticks, a_later_thread_is_counted_once)
{
    struct raw_samples samples = sampled_run(start_thread_late, 400);
    uint64_t sampled = samples.nanoseconds - samples.unseen_nanoseconds;
    cr_expect_gt(share_of(&samples, spin_second), 0.5);
    /* One thread cannot use more CPU time than has passed. */
    uint64_t first = UINT64_MAX, last = 0;
    for (size_t i = 0; i < samples.stack_count; i++) {
        first = samples.stacks[i].first_seen < first ? samples.stacks[i].first_seen : first;
        last = samples.stacks[i].last_seen > last ? samples.stacks[i].last_seen : last;
    }
    cr_expect_lt((double)sampled, 1.2 * (double)(last - first));
    raw_samples_free(&samples);
}

Test(sampler_truth_ticks, every_core_has_a_ring_when_the_command_is_pinned_to_one)
{
    cpu_set_t allowed, one;
    sched_getaffinity(0, sizeof allowed, &allowed);
    CPU_ZERO(&one);
    CPU_SET((size_t)sched_getcpu(), &one);
    cr_assert_eq(sched_setaffinity(0, sizeof one, &one), 0);
    struct rings rings;
    rings_open(&rings);
    cr_expect_geq(rings.count, (size_t)CPU_COUNT(&allowed));
    rings_close(&rings);
}

/* ---- Stacks ---- */

static spin_function *leaf;
static uint64_t depth;

static int spin_deep(void)
{
    while (!board->must_end)
        spin_under_frames(LONG_SPIN, leaf, depth);
    return 0;
}

static struct raw_samples sample_under_frames(spin_function *function, uint64_t frames)
{
    leaf = function;
    depth = frames;
    struct raw_samples samples = sampled_run(spin_deep, 12);
    cr_assert(is_in_spin(heaviest_stack(&samples)->instruction.value, (uintptr_t)function));
    return samples;
}

static size_t count_frames(const struct raw_stack *stack)
{
    size_t count = 0;
    for (const struct raw_caller *caller = stack->caller; caller; caller = caller->caller)
        count += is_in_spin(caller->address.value, (uintptr_t)spin_under_frames);
    return count;
}

TEST_OF_EACH_METHOD(sampler_truth, a_leaf_without_a_frame_has_its_caller)
{
    struct raw_samples samples = sample_under_frames(spin_first, 5);
    const struct raw_stack *stack = heaviest_stack(&samples);
    cr_expect_eq(count_frames(stack), 5);
    cr_expect(strstr(stack->instruction.mapping->path, "unit"));
    cr_expect_not(stack->is_cut || stack->caller->follows_gap || stack->is_in_kernel);
    raw_samples_free(&samples);
}

TEST_OF_EACH_METHOD(sampler_truth, the_chain_is_found_beyond_code_without_a_frame_pointer)
{
    struct raw_samples samples = sample_under_frames(spin_without_frame_pointer, 5);
    cr_expect_eq(count_frames(heaviest_stack(&samples)), 5);
    cr_expect(heaviest_stack(&samples)->caller->follows_gap);
    raw_samples_free(&samples);
}

TEST_OF_EACH_METHOD(sampler_truth, a_replaced_frame_returns_to_the_first_ones_caller)
{
    struct raw_samples samples = sample_under_frames(spin_in_replaced_frame, 5);
    cr_expect_eq(count_frames(heaviest_stack(&samples)), 5);
    cr_expect_not(heaviest_stack(&samples)->caller->follows_gap);
    raw_samples_free(&samples);
}

TEST_OF_EACH_METHOD(sampler_truth, deep_recursion_keeps_its_innermost_frames)
{
    struct raw_samples samples = sample_under_frames(spin_first, 20000);
    cr_expect_eq(count_frames(heaviest_stack(&samples)), RAW_MAX_DEPTH);
    cr_expect(heaviest_stack(&samples)->is_cut);
    raw_samples_free(&samples);
}

/* ---- Cost ---- */

/* The sampler's share of one core, if each round costs this much and the program keeps so many cores busy. */
static double simulated_cost(double cost_of_round, double busy_cores)
{
    enum { ROUNDS = 2000 };
    struct pace pace = pace_begin(1);
    double pause = pace.usual.length, length = 0;
    for (int i = 0; i < ROUNDS; i++) {
        pause = pace_next(&pace, &(struct round){pause, pause * busy_cores, cost_of_round, 0});
        length += pause;
    }
    return ROUNDS * cost_of_round / length;
}

Test(sampler_pace, keeps_to_its_share_of_the_programs_time)
{
    cr_expect_float_eq(simulated_cost(60e-6, 1), 0.025, 0.002);
    cr_expect_float_eq(simulated_cost(2e-3, 8) / 8, 0.025, 0.002);
    cr_expect_float_eq(simulated_cost(60e-6, 0.1) / 0.1, 0.025, 0.002);
    cr_expect_lt(simulated_cost(30e-6, 0), 0.001);
}

Test(sampler_pace, ticks_slow_down_when_they_are_costly_or_many)
{
    double first = ticks_period(0, 5e-6);
    cr_expect_float_eq(first, 0.001, 0.0001);
    cr_expect_float_eq((100e-6 + 13e-6) / ticks_period(0, 100e-6), 0.025, 0.001);
    cr_expect_float_eq(ticks_period(3000, 5e-6), 2 * first, 1e-9);
    cr_expect_float_eq(ticks_period(3000, 50e-6), 2 * ticks_period(0, 50e-6), 1e-9);
    cr_expect_float_eq(ticks_period(UINT64_MAX, 5e-6), 8 * first, 1e-9);
}

/* ---- Mappings ---- */

Test(sampler_mappings, the_copy_of_a_stack_ends_at_a_guard_page)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *stack = mmap(NULL, 3 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    cr_assert_eq(mprotect(stack + page, page, PROT_NONE), 0);
    char *other_stack = stack + 2 * page;
    struct stack_copy copy = {.registers = {.stack = (uintptr_t)stack, .frame = (uintptr_t)other_stack}};
    stack_copy(&copy, getpid());
    cr_expect_eq(copy.count * sizeof *copy.words, page);
    cr_expect_not(copy.is_partial);
    munmap(stack, 3 * page);
}

Test(sampler_mappings, a_new_one_replaces_only_what_it_overlaps)
{
    struct address_space space = {.maps = -1, .memory = -1};
    address_space_add(&space, (struct raw_mapping){0x1000, 0x5000, 0x100000, "wide"});
    address_space_add(&space, (struct raw_mapping){0x2000, 0x3000, 0, "inner"});
    cr_expect_str_eq(address_space_find(&space, 0x1fff)->path, "wide");
    cr_expect_str_eq(address_space_find(&space, 0x2000)->path, "inner");
    cr_expect_eq(address_space_find(&space, 0x3000)->file_offset, 0x102000);
    cr_expect_null(address_space_find(&space, 0x5000));
    address_space_add(&space, (struct raw_mapping){0x1000, 0x4000, 0, ""});
    cr_expect_eq(space.count, 2);
    cr_expect_str_eq(address_space_find(&space, 0x2000)->path, "");
    cr_expect_eq(address_space_find(&space, 0x4000)->file_offset, 0x103000);
    address_space_close(&space);
}
