/* Sampling a process by the kernel's timers, which stop no thread: how often they tick, and what a tick adds.
 */
#ifndef INLAY_RUN_SAMPLING_TICKS_TICKS_H
#define INLAY_RUN_SAMPLING_TICKS_TICKS_H

#include "run/sampling/target.h"
#include "run/sampling/ticks/rings.h"

struct ticks;

/* Returns NULL if the process cannot be given timers. */
struct ticks *ticks_begin(struct target *target, const struct rings *rings);
void ticks_end(struct ticks *ticks);

void ticks_add(struct ticks *ticks, const struct tick *tick);
void ticks_note_end_of_thread(struct ticks *ticks);

/* A thread that lives for less than a period has no tick. Returns true once such threads hide much of the
 * time. */
bool ticks_miss_brief_threads(struct ticks *ticks);

/* Now and then, sets the timers to ticks_period. `cost` is the sampler's seconds for a tick, of late. */
void ticks_keep_pace(struct ticks *ticks, const struct rings *rings, double cost);

/* The seconds of CPU time from one tick to the next, for a process that has had `count` of them. */
double ticks_period(uint64_t count, double cost);

#endif
