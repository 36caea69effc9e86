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

/*
 * Each starts a sampler in a scratch folder. The first skips the test if the system forbids perf events. The
 * second forbids them, as a container does, so that the sampler has to stop threads.
 */
void sampled_set_up_for_ticks(void);
void sampled_set_up_for_stops(void);
void sampled_tear_down(void);

/* Skips the test if this user may not use perf events. */
void sampled_need_ticks(void);

/* The suites NAME_ticks and NAME_stops, and a test that is in both. */
#define SUITE_OF_EACH_METHOD(name)                                                                           \
    TestSuite(name##_ticks, .init = sampled_set_up_for_ticks, .fini = sampled_tear_down, .timeout = 120);    \
    TestSuite(name##_stops, .init = sampled_set_up_for_stops, .fini = sampled_tear_down, .timeout = 120)
#define TEST_OF_EACH_METHOD(suite, name)                                                                     \
    static void name(void);                                                                                  \
    Test(suite##_ticks, name)                                                                                \
    {                                                                                                        \
        name();                                                                                              \
    }                                                                                                        \
    Test(suite##_stops, name)                                                                                \
    {                                                                                                        \
        name();                                                                                              \
    }                                                                                                        \
    static void name(void)

/* From here on, the test and its programs run as a user without privilege. It starts another sampler. */
void sampled_give_up_privilege(void);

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
