#include "run/sampling/ticks/ticks.h"

#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "run/sampling/ticks/timers.h"

/* In seconds. The shortest is no round number, so that a program's own timers do not keep step with it. */
static const double shortest_period = 0.000971, longest_period = 0.02;

/* What a tick costs the program itself, in seconds: an interrupt in a virtual machine, and the stack's copy.
 */
static const double cost_of_interrupt = 13e-6;

/* The weight of each tick in their usual cost. The first are the costliest, since nothing is known of the
 * code yet. */
static const double recency_of_tick = 1.0 / 64;

/*
 * Further samples add less and less to what is known, but they fill the file and take time to explain. So the
 * period doubles after this many ticks, and does so a few times.
 */
enum { TICKS_AT_ONE_PERIOD = 2048, DOUBLINGS = 3 };

/*
 * The period is reviewed after this many ticks, and after more if there are many timers to replace. It is
 * changed only by more than this share.
 */
enum { TICKS_BETWEEN_REVIEWS = 64, TICKS_FOR_EACH_TIMER = 2 };
static const double least_change = 0.25;

/* A thread may be renamed at any time, and most are just after their start. */
enum { KNOWN_THREADS = 256, TICKS_BETWEEN_NAMES = 128 };

/* Brief threads are judged after this many ends and nanoseconds, by the share of the time that had ticks. */
enum { ENDS_TO_JUDGE = 32, TIME_TO_JUDGE = 25000000 };
static const double least_share_with_ticks = 0.7;

struct stretch {
    uint64_t start, time_with_ticks; /* in the process's CPU time */
    unsigned ends;
};

struct named_thread {
    pid_t id;
    unsigned ticks;
    char name[THREAD_NAME_SIZE];
};

struct ticks {
    struct ticker *ticker;
    struct ticks *next; /* in the ticker's list */
    struct target *target;
    struct timers timers;
    uint64_t count, next_review;
    struct stretch stretch;
    struct named_thread threads[KNOWN_THREADS];
};

static void plan_review(struct ticks *ticks)
{
    ticks->next_review = ticks->count + TICKS_BETWEEN_REVIEWS + TICKS_FOR_EACH_TIMER * ticks->timers.count;
}

struct ticks *ticks_begin(struct target *target, struct ticker *ticker)
{
    struct timers timers = {0};
    if (!timers_set(&timers, &ticker->rings, target->process, (uint64_t)(shortest_period * SECOND)))
        return NULL;
    struct ticks *ticks = memory_zeroed(1, sizeof *ticks);
    ticks->ticker = ticker;
    ticks->next = ticker->processes;
    ticker->processes = ticks;
    ticks->target = target;
    ticks->timers = timers;
    ticks->stretch.start = target->time;
    target->space.is_told = true;
    plan_review(ticks);
    return ticks;
}

void ticks_end(struct ticks *ticks)
{
    struct ticks **link = &ticks->ticker->processes;
    while (*link != ticks)
        link = &(*link)->next;
    *link = ticks->next;
    ticks->target->space.is_told = false;
    timers_close(&ticks->timers);
    free(ticks);
}

/* ---- A tick ---- */

/* The file has the name and a line end. A thread that has ended keeps the name that it had. */
static void read_name(struct named_thread *thread, int process)
{
    LOCAL_STRINGS(strings);
    int file = openat(process, strings_format(strings, "task/%d/comm", thread->id), O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return;
    ssize_t size = read(file, thread->name, sizeof thread->name);
    if (size > 0)
        thread->name[size - 1] = '\0';
    close(file);
}

static const char *name_of(struct ticks *ticks, pid_t id)
{
    struct named_thread *thread = &ticks->threads[id % KNOWN_THREADS];
    if (thread->id != id)
        *thread = (struct named_thread){.id = id};
    unsigned seen = thread->ticks++;
    if ((seen & (seen - 1)) == 0 || seen % TICKS_BETWEEN_NAMES == 0)
        read_name(thread, ticks->target->process);
    return thread->name;
}

static void add_tick(struct ticks *ticks, const struct tick *tick)
{
    static struct walked_stack walked;
    ticks->count++;
    ticks->stretch.time_with_ticks += tick->period;
    if (!stack_walk(&walked, &tick->copy, &ticks->target->space))
        return;
    walked.stack.thread = name_of(ticks, tick->thread);
    walked.stack.count = 1;
    walked.stack.nanoseconds = tick->period;
    sample_file_add(&ticks->target->samples, &walked);
}

/* ---- What the rings hold ---- */

static struct ticks *ticks_of(const struct ticker *ticker, pid_t process)
{
    struct ticks *ticks = ticker->processes;
    while (ticks && ticks->target->pid != process)
        ticks = ticks->next;
    return ticks;
}

static void take_mapping(void *ticker, pid_t process, struct raw_mapping mapping)
{
    struct ticks *ticks = ticks_of(ticker, process);
    if (ticks)
        address_space_add(&ticks->target->space, mapping);
}

static void take_tick(void *context, const struct tick *tick)
{
    struct ticker *ticker = context;
    struct ticks *ticks = ticks_of(ticker, tick->process);
    ticker->drained++;
    if (ticks)
        add_tick(ticks, tick);
}

static void note_end_of_thread(void *ticker, pid_t process)
{
    struct ticks *ticks = ticks_of(ticker, process);
    if (ticks)
        ticks->stretch.ends++;
}

static void note_loss(void *context)
{
    const struct ticker *ticker = context;
    for (struct ticks *ticks = ticker->processes; ticks; ticks = ticks->next)
        address_space_make_stale(&ticks->target->space);
}

void ticker_drain(struct ticker *ticker)
{
    if (!ticker->rings.count)
        return;
    ticker->drained = 0;
    double start = own_cpu_seconds();
    rings_drain(&ticker->rings,
                &(struct ring_reader){take_mapping, take_tick, note_end_of_thread, note_loss, ticker});
    if (!ticker->drained)
        return;
    double cost = (own_cpu_seconds() - start) / ticker->drained;
    ticker->cost_of_tick += (cost - ticker->cost_of_tick) * (1 - pow(1 - recency_of_tick, ticker->drained));
}

/* ---- Brief threads ---- */

bool ticks_miss_brief_threads(struct ticks *ticks)
{
    const struct stretch last = ticks->stretch;
    uint64_t time = ticks->target->time - last.start;
    if (time < TIME_TO_JUDGE || (last.ends < ENDS_TO_JUDGE && time < SECOND))
        return false;
    ticks->stretch = (struct stretch){.start = ticks->target->time};
    return last.ends >= ENDS_TO_JUDGE && (double)last.time_with_ticks < least_share_with_ticks * (double)time;
}

/* ---- The pace ---- */

double ticks_period(uint64_t count, double cost)
{
    double least = fmin(fmax(shortest_period, (cost + cost_of_interrupt) / SAMPLING_BUDGET), longest_period);
    double doubled = least * exp2(fmin(floor((double)count / TICKS_AT_ONE_PERIOD), DOUBLINGS));
    return fmax(least, fmin(doubled, shortest_period * exp2(DOUBLINGS)));
}

void ticks_keep_pace(struct ticks *ticks)
{
    if (ticks->count < ticks->next_review)
        return;
    plan_review(ticks);
    double period = ticks_period(ticks->count, ticks->ticker->cost_of_tick) * SECOND;
    if (fabs(period / (double)ticks->timers.period - 1) > least_change)
        timers_set(&ticks->timers, &ticks->ticker->rings, ticks->target->process, (uint64_t)period);
}
