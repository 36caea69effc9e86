#include "run/sampling/target.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "run/sampling/system_calls.h"

enum { SECOND = 1000000000 };

/*
 * A sample stands for its thread's CPU time since the last one, but for no more than this many times the
 * usual. If there was more, the sampler was kept from looking, and the rest counts as unseen.
 */
enum { GREATEST_WEIGHT = 16 };

static uint64_t least(uint64_t first, uint64_t second)
{
    return first < second ? first : second;
}

static uint64_t excess(uint64_t first, uint64_t second)
{
    return first > second ? first - second : 0;
}

static void refuse(struct target *target, int cause)
{
    target->is_refused = true;
    if (cause == EPERM || cause == EACCES || cause == ENOSYS)
        sample_file_note_trouble(&target->samples,
                                 "ptrace is not allowed, by kernel.yama.ptrace_scope above 1, by a "
                                 "sandbox, or because the process is not dumpable");
    else
        sample_file_note_trouble(&target->samples, "/proc does not show its threads and their CPU time: %s",
                                 strerror(cause));
}

static void open_process(struct target *target, pid_t pid)
{
    LOCAL_STRINGS(strings);
    int process = open(strings_format(strings, "/proc/%d", pid), O_PATH | O_DIRECTORY | O_CLOEXEC);
    int of_threads = threads_open(&target->threads, process);
    int of_space = address_space_open(&target->space, process);
    struct thread_status status;
    bool is_alive = clock_getcpuclockid(pid, &target->clock) == 0 && thread_read_status(pid, &status);
    if (is_alive && (of_space || of_threads))
        refuse(target, of_space ? of_space : of_threads);
    target->has_ended = !is_alive;
    if (process >= 0)
        close(process);
}

struct target *target_open(pid_t pid, int folder, const struct sample_request *request)
{
    struct sample_file samples;
    int file =
        strchr(request->file, '/') ? -1 : openat(folder, request->file, O_RDWR | O_NOFOLLOW | O_CLOEXEC);
    if (file < 0 || !sample_file_open(&samples, file, SAMPLE_FILE_LIMIT))
        return NULL;
    struct target *target = memory_zeroed(1, sizeof *target);
    *target = (struct target){.samples = samples, .finish_call = request->finish_call};
    open_process(target, pid);
    return target;
}

void target_close(struct target *target)
{
    sample_file_close(&target->samples);
    address_space_close(&target->space);
    threads_close(&target->threads);
    free(target);
}

/* ---- A round ---- */

/* Leaves `*time` alone if the process has ended. */
static bool read_process_time(const struct target *target, uint64_t *time)
{
    struct timespec now;
    if (clock_gettime(target->clock, &now) != 0)
        return false;
    *time = (uint64_t)now.tv_sec * SECOND + (uint64_t)now.tv_nsec;
    return true;
}

static void read_clock(struct target *target)
{
    target->has_ended = target->has_ended || address_space_is_gone(&target->space) ||
                        !read_process_time(target, &target->time);
}

void target_skip_past(struct target *target)
{
    read_clock(target);
    target->left_out = target->time;
}

/* No sample can tell what the process did before the first round. */
static void begin(struct target *target)
{
    for (size_t i = 0; i < target->threads.count; i++)
        target->threads.items[i].settled_time = target->threads.items[i].time;
    target->settled = target->time;
    target->samples.header->starting_nanoseconds = target->left_out ? 0 : target->time;
    target->has_begun = true;
}

bool target_update(struct target *target, double now, double pause)
{
    read_clock(target);
    if (target->has_ended)
        return false;
    target->samples.header->nanoseconds = excess(target->time, target->left_out);
    target->usual_weight = (uint64_t)(pause * SECOND);
    target->round_start = now;
    target->own_core = sched_getcpu();
    if (target->is_refused)
        return true;
    threads_update(&target->threads, target->time);
    if (target->threads.error)
        sample_file_note_trouble(&target->samples, "some of its threads could not be watched: %s",
                                 strerror(target->threads.error));
    if (!target->has_begun)
        begin(target);
    return true;
}

static void explain_refusal(struct target *target, const struct thread *thread, int cause)
{
    struct thread_status status;
    if (!thread_read_status(thread->id, &status))
        return;
    if (status.tracer)
        sample_file_note_trouble(&target->samples, "a debugger or tracer (process %d) was attached to it",
                                 status.tracer);
    else
        refuse(target, cause);
}

int target_request_stop(struct target *target, struct thread *thread)
{
    /* A thread that has had no turn since its last sample is still in the same place. */
    if (target->is_refused || !thread->is_runnable || thread->is_awaited ||
        thread->turns == thread->settled_turns)
        return EAGAIN;
    thread_read_times(thread);
    thread_read_state(&target->threads, thread);
    int cause = thread->is_runnable ? tracing_request_stop(thread->id) : EAGAIN;
    thread->is_awaited = cause == 0;
    if (cause == EPERM || cause == EACCES || cause == ENOSYS)
        explain_refusal(target, thread, cause);
    return cause;
}

/* ---- A sample ---- */

/* Whether a thread that has stopped was on a core when it was asked to, or had given way to the sampler. */
static bool was_running(const struct target *target, const struct thread *asked, const struct thread *stopped)
{
    const double time_to_wake = 100e-6;
    double waited = (double)(stopped->waits - asked->waits) / SECOND;
    return stopped->turns == asked->turns ||
           (asked->core == target->own_core && waited < clock_seconds() - target->round_start + time_to_wake);
}

/*
 * A thread that waits for a core shows where it lost the last one. In its own code that is a fair sample, but
 * a system call is where threads sleep, yield and are most often preempted. So such a sample is dropped, and
 * then those in the code of a thread that uses the kernel much must be too, or they would crowd it out.
 */
static bool is_fair(struct thread *thread, bool is_running, bool is_in_system_call)
{
    enum { WARY_SAMPLES = 20 };
    if (!is_running)
        return !is_in_system_call && thread->wary_samples == 0;
    if (is_in_system_call)
        thread->wary_samples = WARY_SAMPLES;
    else if (thread->wary_samples)
        thread->wary_samples--;
    return true;
}

/* The time that no sample stands for, of threads that have ended or have never been caught. */
static uint64_t unclaimed_time(const struct target *target)
{
    uint64_t claimed = target->settled;
    for (size_t i = 0; i < target->threads.count; i++) {
        const struct thread *thread = &target->threads.items[i];
        claimed += thread->was_sampled ? thread->time - thread->settled_time : 0;
    }
    uint64_t time = target->time;
    read_process_time(target, &time);
    return excess(time, claimed);
}

/* Most threads that run briefly are never caught, so a thread's first sample stands for those too. */
static uint64_t settle(struct target *target, struct thread *thread)
{
    uint64_t weight = least(thread->time - thread->settled_time, GREATEST_WEIGHT * target->usual_weight);
    if (!thread->was_sampled)
        weight = least(weight + 2 * target->usual_weight, unclaimed_time(target));
    target->settled += weight;
    thread->settled_time = thread->time;
    thread->was_sampled = true;
    return weight;
}

/* Does all that needs the thread to stand still. Returns whether `copy` is a sample. */
static bool capture(struct target *target, struct thread *thread, const struct stop *stop,
                    struct stack_copy *copy)
{
    struct registers *registers = &copy->registers;
    if (!machine_read_registers(thread->id, registers))
        return false;
    system_call_restart(thread->id, registers);
    if (address_space_is_gone(&target->space))
        return false;
    target->space.thread = thread->id;
    if (!stop->signal)
        system_call_finish(&target->space, registers, target->finish_call);

    const struct thread asked = *thread;
    thread_read_times(thread);
    thread->settled_turns = thread->turns;
    if (!is_fair(thread, was_running(target, &asked, thread), registers->is_in_system_call))
        return false;
    stack_copy(copy, &target->space);
    return true;
}

void target_take_sample(struct target *target, struct thread *thread, const struct stop *stop)
{
    static struct stack_copy copy;
    static struct walked_stack walked;
    bool is_sample = capture(target, thread, stop, &copy);
    tracing_release(stop);
    if (!is_sample)
        return;
    stack_walk(&walked, &copy, &target->space);
    /* If the process has ended meanwhile, its mappings are lost. */
    if (!target->space.count)
        return;
    walked.stack.thread = thread->name;
    walked.stack.count = 1;
    walked.stack.nanoseconds = settle(target, thread);
    sample_file_add(&target->samples, &walked);
}
