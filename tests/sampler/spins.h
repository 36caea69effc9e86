/* Code that uses CPU time, with frames of known shapes whatever the compiler's flags are. */
#ifndef TESTS_SAMPLER_SPINS_H
#define TESTS_SAMPLER_SPINS_H

#include <stdbool.h>
#include <stdint.h>

/* Turns of a loop: about a tenth of a millisecond, and several milliseconds. */
enum { SHORT_SPIN = 200000, LONG_SPIN = 10000000 };

typedef void spin_function(uint64_t turns);

/* These have no frame, and leave the frame pointer alone. */
spin_function spin_first, spin_second;

/* It saves the frame pointer among other registers, and then uses it for a number. */
spin_function spin_without_frame_pointer;

/* Its frame goes on in a second one, as after on-stack replacement. */
spin_function spin_in_replaced_frame;

/* It spins with these values in the frame pointer and the stack pointer. */
void spin_with_registers(uint64_t turns, uint64_t frame, uint64_t stack);

/* Calls `leaf` under `depth` frames of its own. */
void spin_under_frames(uint64_t turns, spin_function *leaf, uint64_t depth);

/* Whether an address is in one of the functions above. */
bool is_in_spin(uint64_t address, uintptr_t function);

#endif
