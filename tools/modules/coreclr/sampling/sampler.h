/*
 * Sampling the CPU time of the whole process, with a timer for each thread. It needs no privilege, unlike
 * perf events, and a thread that sleeps gets no signal.
 */
#ifndef INLAY_CORECLR_SAMPLER_H
#define INLAY_CORECLR_SAMPLER_H

#include <stdint.h>

/* Takes over an empty file for a `struct samples_file`. Call it once. Returns 0 or an errno. */
int sampler_start(int file);

/* From now on, samples near this code are kept by address. */
void sampler_add_code(const uint8_t *code, uint32_t size);

#endif
