/* Recognising the call instruction before a return address. */
#ifndef INLAY_RUN_SAMPLING_CALLS_H
#define INLAY_RUN_SAMPLING_CALLS_H

#include <stdbool.h>
#include <stdint.h>

enum { LONGEST_CALL = 7 };

bool code_ends_in_call(const uint8_t code[LONGEST_CALL]);

#endif
