/* Small programs under the sampler. Each is a function that runs in a process of its own. */
#ifndef TESTS_SAMPLER_SAMPLED_H
#define TESTS_SAMPLER_SAMPLED_H

#include <pthread.h>
#include <stdatomic.h>

#include "run/sampling/raw_samples.h"
#include "run/sampling/sampler.h"

/* In memory that the test shares with its programs. */
struct board {
    atomic_bool must_end;
    _Atomic uint64_t numbers[2];
};

extern struct board *board;
extern struct sampler sampler;

/* For a suite's `init` and `fini`. The first starts a sampler in a scratch folder. */
void sampled_set_up(void);
void sampled_tear_down(void);

/* Starts another sampler in its place. */
void sampled_restart(double delay);

/* The program returns its exit status. In the first form, it has asked to be sampled. */
pid_t sampled_start(int (*program)(void));
pid_t sampled_fork(int (*program)(void));
void sampled_ask(void);

struct raw_samples sampled_read(pid_t pid);
uint64_t sampled_count(pid_t pid);

/* Waits until the program has this many samples, or has ended. */
void sampled_await(pid_t pid, uint64_t count);

/* Tells the programs to end. This one must exit with 0. */
void sampled_end(pid_t pid);

/* All of these in a row. The caller frees the result. */
struct raw_samples sampled_run(int (*program)(void), uint64_t count);

/* For programs. */
int spin_to_the_end(void);
void *spin_in_thread(void *unused);
pthread_t start_thread(void *(*function)(void *));
uint64_t thread_nanoseconds(void);

void nap(void);

#endif
