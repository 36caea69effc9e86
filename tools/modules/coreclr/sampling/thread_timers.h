/* A timer on the CPU clock of each thread of this process, present and future. */
#ifndef INLAY_CORECLR_THREAD_TIMERS_H
#define INLAY_CORECLR_THREAD_TIMERS_H

/*
 * Each running thread gets the signal, with this value, at every tick of the kernel, which is 100 to 1,000
 * times a second. Call it once. Returns 0 or an errno.
 */
int thread_timers_start(int signal, void *value);

#endif
