/*
 * A small model checker for C11's release, acquire and relaxed atomics. It runs a scenario under every
 * schedule, and lets each load return every older value that the memory model allows, up to a bound. It fails
 * on a data race, a use after free, a leak or a thread that never ends.
 *
 * The scenario is ordinary code, compiled with -fsanitize=thread and linked with this in place of the
 * sanitizer. Only memory from model_allocate is watched. Stores reach a variable in the order in which they
 * run, and no load sees a store that runs after it, so the model has no load buffering.
 */
#ifndef INLAY_TESTS_WEAK_MEMORY_H
#define INLAY_TESTS_WEAK_MEMORY_H

#include <stdbool.h>
#include <stddef.h>

enum { MODEL_THREADS = 3 };

/* Returns the number of runs. In each, at most `bound` threads are preempted and loads are stale, taken
 * together. */
unsigned long model_explore(void (*scenario)(void), unsigned bound);

/* The scenario is thread 0. */
void model_spawn(void (*body)(void));
int model_thread(void);

/* Thread 0 waits until `count` signals have been sent, and then comes after what their senders had done. */
void model_signal(void);
void model_await_signals(unsigned count);

void *model_allocate(size_t alignment, size_t size);
void model_free(void *block);

/* Prints the fault, and exits with 1, unless the condition holds. */
void model_require(bool condition, const char *fault);

#endif
