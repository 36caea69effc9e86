/* How a fuzz target reports a fault. */
#ifndef TESTS_FUZZ_REQUIRE_H
#define TESTS_FUZZ_REQUIRE_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static inline void require(bool condition, const char *fault)
{
    if (condition)
        return;
    fprintf(stderr, "fault: %s\n", fault);
    abort();
}

static inline void require_printable(const char *message)
{
    for (const char *at = message; *at; at++)
        require((unsigned char)*at >= ' ' && *at != 0x7f, "a message is not one printable line");
}

#endif
