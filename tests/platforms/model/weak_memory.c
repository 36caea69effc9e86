#include "weak_memory.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

enum { WORD = 8, HEAP_WORDS = 1024, MOST_STEPS = 400, STACK_SIZE = 64 * 1024 };

/* For each thread, the latest of its steps that is known to have happened. 0 is none. */
struct clock {
    uint16_t of[MODEL_THREADS];
};

/* One value of an atomic variable. */
struct store {
    uint64_t value;
    struct clock released; /* what a load acquires with it */
    struct clock seen;     /* the first step in which each thread wrote or read it */
    struct store *older;
};

struct word {
    struct clock written, read; /* by plain accesses; an atomic one counts as a read */
    struct store *newest;
    uint16_t block_words; /* in a block's first word */
    bool is_live;
};

struct thread {
    ucontext_t context;
    void (*body)(void);
    struct clock clock;
    bool has_ended;
};

/* What starts anew in each run. */
static struct {
    struct thread threads[MODEL_THREADS];
    struct clock signalled;
    int thread_count, current;
    unsigned signals, awaited_signals, steps, store_count, choice_count, deviations, live_blocks;
    size_t used_words;
} run;

static _Alignas(128) uint64_t heap[HEAP_WORDS];
static struct word words[HEAP_WORDS];
static struct store stores[2 * MOST_STEPS];
static char stacks[MODEL_THREADS][STACK_SIZE];
static ucontext_t explorer;

void model_require(bool condition, const char *fault)
{
    if (condition)
        return;
    printf("%s\n", fault);
    exit(1);
}

/* ---- Choices ---- */

/* A run repeats the choices that are here, and takes the first option of each further one. */
static struct {
    unsigned taken, options;
} choices[3 * MOST_STEPS];
static unsigned known_choices, most_deviations;

static unsigned choose(unsigned options)
{
    if (options == 1)
        return 0;
    if (run.choice_count == known_choices) {
        choices[known_choices].taken = 0;
        choices[known_choices++].options = options;
    }
    return choices[run.choice_count++].taken;
}

/* Any option but the first counts against the bound. */
static unsigned choose_within_bound(unsigned options)
{
    unsigned taken = run.deviations < most_deviations ? choose(options) : 0;
    run.deviations += taken != 0;
    return taken;
}

static bool advance_choices(void)
{
    while (known_choices && ++choices[known_choices - 1].taken == choices[known_choices - 1].options)
        known_choices--;
    return known_choices > 0;
}

/* ---- Threads ---- */

static struct clock *own_clock(void)
{
    return &run.threads[run.current].clock;
}

static uint16_t now(void)
{
    return own_clock()->of[run.current];
}

static void join(struct clock *into, const struct clock *other)
{
    for (int i = 0; i < MODEL_THREADS; i++)
        if (other->of[i] > into->of[i])
            into->of[i] = other->of[i];
}

static void end_step(void)
{
    own_clock()->of[run.current]++;
    model_require(++run.steps < MOST_STEPS, "a thread never ends");
}

static bool can_run(int thread)
{
    return !run.threads[thread].has_ended && (thread != 0 || run.signals >= run.awaited_signals);
}

static void schedule(bool is_preemption)
{
    int ready[MODEL_THREADS] = {0}, previous = run.current;
    unsigned count = 0;
    for (int i = 0; i < run.thread_count; i++)
        if (can_run((previous + i) % run.thread_count))
            ready[count++] = (previous + i) % run.thread_count;
    if (count == 0)
        setcontext(&explorer);
    run.current = ready[is_preemption ? choose_within_bound(count) : choose(count)];
    if (run.current != previous)
        swapcontext(&run.threads[previous].context, &run.threads[run.current].context);
}

static void run_thread(void)
{
    run.threads[run.current].body();
    run.threads[run.current].has_ended = true;
    schedule(false);
}

void model_spawn(void (*body)(void))
{
    int number = run.thread_count++;
    struct thread *thread = &run.threads[number];
    thread->body = body;
    thread->clock = *own_clock();
    thread->clock.of[number] = 1;
    getcontext(&thread->context);
    thread->context.uc_stack = (stack_t){.ss_sp = stacks[number], .ss_size = STACK_SIZE};
    makecontext(&thread->context, run_thread, 0);
    end_step();
}

int model_thread(void)
{
    return run.current;
}

void model_signal(void)
{
    run.signals++;
    join(&run.signalled, own_clock());
    end_step();
}

void model_await_signals(unsigned count)
{
    run.awaited_signals = count;
    schedule(false);
    join(own_clock(), &run.signalled);
}

unsigned long model_explore(void (*scenario)(void), unsigned bound)
{
    static unsigned long runs;
    most_deviations = bound;
    do {
        memset(words, 0, run.used_words * sizeof *words);
        memset(&run, 0, sizeof run);
        model_spawn(scenario);
        swapcontext(&explorer, &run.threads[0].context);
        model_require(run.threads[0].has_ended, "a thread waits for ever");
        model_require(run.live_blocks == 0, "memory is leaked");
        runs++;
    } while (advance_choices());
    return runs;
}

/* ---- Plain memory ---- */

static bool is_all_past(const struct clock *accesses)
{
    for (int i = 0; i < MODEL_THREADS; i++)
        if (accesses->of[i] > own_clock()->of[i])
            return false;
    return true;
}

static void access_memory(const void *address, size_t size, bool writes)
{
    size_t start = (uintptr_t)address - (uintptr_t)heap;
    if (start >= sizeof heap)
        return;
    for (struct word *word = words + start / WORD; word <= words + (start + size - 1) / WORD; word++) {
        model_require(word->is_live, "memory is used after it was freed");
        model_require(is_all_past(&word->written) && (!writes || is_all_past(&word->read)),
                      "there is a data race");
        (writes ? &word->written : &word->read)->of[run.current] = now();
    }
}

void *model_allocate(size_t alignment, size_t size)
{
    size_t first = (run.used_words * WORD + alignment - 1) / alignment * alignment / WORD;
    run.used_words = first + (size + WORD - 1) / WORD;
    model_require(run.used_words <= HEAP_WORDS, "the model's heap is full");
    for (size_t i = first; i < run.used_words; i++)
        words[i].is_live = true;
    words[first].block_words = (uint16_t)(run.used_words - first);
    run.live_blocks++;
    access_memory(&heap[first], size, true);
    return memset(&heap[first], 0, size);
}

void model_free(void *block)
{
    struct word *first = &words[(uint64_t *)block - heap];
    access_memory(block, (size_t)first->block_words * WORD, true);
    for (size_t i = 0; i < first->block_words; i++)
        first[i].is_live = false;
    run.live_blocks--;
}

/* ---- Atomics ---- */

static bool acquires(int order)
{
    return order != __ATOMIC_RELAXED && order != __ATOMIC_RELEASE;
}

static bool releases(int order)
{
    return order >= __ATOMIC_RELEASE;
}

static struct store *add_store(struct word *word, uint64_t value)
{
    stores[run.store_count] = (struct store){.value = value, .older = word->newest};
    return word->newest = &stores[run.store_count++];
}

static struct word *begin_atomic(const void *address)
{
    schedule(true);
    access_memory(address, 1, false);
    struct word *word = &words[((uintptr_t)address - (uintptr_t)heap) / WORD];
    if (!word->newest)
        add_store(word, 0);
    return word;
}

/* Once a store, or a load of it, is in a thread's past, that thread can see no older one. */
static bool hides_older(const struct store *store)
{
    for (int i = 0; i < MODEL_THREADS; i++)
        if (store->seen.of[i] && store->seen.of[i] <= own_clock()->of[i])
            return true;
    return !store->older;
}

static uint64_t read_store(struct store *store, int order)
{
    if (!store->seen.of[run.current])
        store->seen.of[run.current] = now();
    if (acquires(order))
        join(own_clock(), &store->released);
    return store->value;
}

static uint64_t load(const void *address, int order)
{
    struct store *store = begin_atomic(address)->newest;
    unsigned visible = 1;
    for (const struct store *it = store; !hides_older(it); it = it->older)
        visible++;
    for (unsigned age = choose_within_bound(visible); age > 0; age--)
        store = store->older;
    uint64_t value = read_store(store, order);
    end_step();
    return value;
}

/* `continued` is the release sequence that a read-modify-write goes on with. */
static void write_store(struct word *word, uint64_t value, int order, struct clock continued)
{
    struct store *store = add_store(word, value);
    store->seen.of[run.current] = now();
    store->released = continued;
    if (releases(order))
        join(&store->released, own_clock());
    end_step();
}

/* Stores (old & kept) + added, and returns the old value. */
static uint64_t modify(const void *address, uint64_t kept, uint64_t added, int order)
{
    struct word *word = begin_atomic(address);
    uint64_t old = read_store(word->newest, order);
    write_store(word, (old & kept) + added, order, word->newest->released);
    return old;
}

/* ---- What the compiler calls ---- */

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,bugprone-macro-parentheses) */
#pragma GCC diagnostic ignored "-Wmissing-prototypes"
/* clang-format off */
#define ATOMICS(bits, type) \
    type __tsan_atomic##bits##_load(const type *at, int order) { return (type)load(at, order); } \
    void __tsan_atomic##bits##_store(type *at, type value, int order) \
        { write_store(begin_atomic(at), value, order, (struct clock){0}); } \
    type __tsan_atomic##bits##_exchange(type *at, type value, int order) { return (type)modify(at, 0, value, order); } \
    type __tsan_atomic##bits##_fetch_add(type *at, type value, int order) \
        { return (type)modify(at, UINT64_MAX, value, order); } \
    type __tsan_atomic##bits##_fetch_sub(type *at, type value, int order) \
        { return (type)modify(at, UINT64_MAX, -(uint64_t)value, order); }
#define ACCESSES(size) \
    void __tsan_read##size(void *at) { access_memory(at, size, false); } \
    void __tsan_write##size(void *at) { access_memory(at, size, true); }

ATOMICS(32, uint32_t) ATOMICS(64, uint64_t)
ACCESSES(1) ACCESSES(2) ACCESSES(4) ACCESSES(8) ACCESSES(16)
void __tsan_read_range(void *at, size_t size) { access_memory(at, size, false); }
void __tsan_write_range(void *at, size_t size) { access_memory(at, size, true); }
void __tsan_init(void) {}
void __tsan_func_entry(void *caller) { (void)caller; }
void __tsan_func_exit(void) {}
/* clang-format on */
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,bugprone-macro-parentheses) */
