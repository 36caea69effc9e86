#include "run/sampling/stops/stops.h"

#include <errno.h>
#include <sched.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "run/sampling/proc_threads.h"
#include "run/sampling/stops/system_calls.h"

/*
 * A sample stands for its thread's CPU time since the last one, but for no more than this many times the
 * usual. If there was more, the sampler was kept from looking, and the rest counts as unseen.
 */
enum { GREATEST_WEIGHT = 16 };

static uint64_t least(uint64_t first, uint64_t second)
{
    return first < second ? first : second;
}

struct stops *stops_begin(struct target *target)
{
    struct stops *stops = memory_zeroed(1, sizeof *stops);
    *stops = (struct stops){.target = target, .settled = target->time};
    int cause = threads_open(&stops->threads, target->process);
    if (cause && !address_space_is_gone(&target->space))
        target_refuse(target, cause);
    if (!cause)
        threads_update(&stops->threads, target->time);
    for (size_t i = 0; i < stops->threads.count; i++)
        stops->threads.items[i].settled_time = stops->threads.items[i].time;
    return stops;
}

void stops_end(struct stops *stops)
{
    threads_close(&stops->threads);
    free(stops);
}

/* ---- A round ---- */

void stops_update(struct stops *stops, double now, double pause)
{
    stops->usual_weight = (uint64_t)(pause * SECOND);
    stops->round_start = now;
    stops->own_core = sched_getcpu();
    if (stops->target->is_refused || !stops->threads.folder)
        return;
    threads_update(&stops->threads, stops->target->time);
    if (stops->threads.error)
        sample_file_note_trouble(&stops->target->samples, "some of its threads could not be watched: %s",
                                 strerror(stops->threads.error));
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
        target_refuse(target, cause);
}

int stops_request(struct stops *stops, struct thread *thread)
{
    /* A thread that has had no turn since its last sample is still in the same place. */
    if (stops->target->is_refused || !thread->is_runnable || thread->is_awaited ||
        thread->turns == thread->settled_turns)
        return EAGAIN;
    thread_read_times(thread);
    thread_read_state(&stops->threads, thread);
    int cause = thread->is_runnable ? tracing_request_stop(thread->id) : EAGAIN;
    thread->is_awaited = cause == 0;
    if (cause == EPERM || cause == EACCES || cause == ENOSYS)
        explain_refusal(stops->target, thread, cause);
    return cause;
}

/* ---- A sample ---- */

/* Whether a thread that has stopped was on a core when it was asked to, or had given way to the sampler. */
static bool was_running(const struct stops *stops, const struct thread *asked, const struct thread *stopped)
{
    const double time_to_wake = 100e-6;
    double waited = (double)(stopped->waits - asked->waits) / SECOND;
    return stopped->turns == asked->turns ||
           (asked->core == stops->own_core && waited < clock_seconds() - stops->round_start + time_to_wake);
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
static uint64_t unclaimed_time(const struct stops *stops)
{
    uint64_t claimed = stops->settled;
    for (size_t i = 0; i < stops->threads.count; i++) {
        const struct thread *thread = &stops->threads.items[i];
        claimed += thread->was_sampled ? thread->time - thread->settled_time : 0;
    }
    return time_beyond(target_time_now(stops->target), claimed);
}

/* Most threads that run briefly are never caught, so a thread's first sample stands for those too. */
static uint64_t settle(struct stops *stops, struct thread *thread)
{
    uint64_t weight = least(thread->time - thread->settled_time, GREATEST_WEIGHT * stops->usual_weight);
    if (!thread->was_sampled)
        weight = least(weight + 2 * stops->usual_weight, unclaimed_time(stops));
    stops->settled += weight;
    thread->settled_time = thread->time;
    thread->was_sampled = true;
    return weight;
}

/* Does all that needs the thread to stand still. Returns whether `copy` is a sample. */
static bool capture(struct stops *stops, struct thread *thread, const struct stop *stop,
                    struct stack_copy *copy)
{
    struct target *target = stops->target;
    struct registers *registers = &copy->registers;
    if (!machine_read_registers(thread->id, registers))
        return false;
    system_call_restart(thread->id, registers);
    if (address_space_is_gone(&target->space))
        return false;
    if (!stop->signal)
        system_call_finish(thread->id, registers, target->finish_call);

    const struct thread asked = *thread;
    thread_read_times(thread);
    thread->settled_turns = thread->turns;
    if (!is_fair(thread, was_running(stops, &asked, thread), registers->is_in_system_call))
        return false;
    stack_copy(copy, thread->id);
    return true;
}

void stops_take_sample(struct stops *stops, struct thread *thread, const struct stop *stop)
{
    struct stack_copy copy;
    static struct walked_stack walked;
    bool is_sample = capture(stops, thread, stop, &copy);
    tracing_release(stop);
    if (!is_sample || !stack_walk(&walked, &copy, &stops->target->space))
        return;
    walked.stack.thread = thread->name;
    walked.stack.count = 1;
    walked.stack.nanoseconds = settle(stops, thread);
    sample_file_add(&stops->target->samples, &walked);
}
