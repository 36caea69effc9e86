/* A made-up program for the example compiler: a seeded call graph, with a little CIL in each method. */
#ifndef EXAMPLE_PROGRAM_H
#define EXAMPLE_PROGRAM_H

#include <inlay.h>

enum { METHOD_COUNT = 400, MAX_CALLS = 3, FIRST_TOKEN = 0x06000001, SEED = 2016 };

struct call {
    struct method *callee;
    uint32_t offset;
    inlay_frequency frequency;
};

struct method {
    char name[40];
    uint32_t token;
    bool force_inline, has_handlers;
    uint8_t il[128];
    uint32_t il_size;
    struct call calls[MAX_CALLS];
    uint32_t call_count;
};

struct program {
    struct method methods[METHOD_COUNT];
};

void program_generate(struct program *program, uint32_t seed);

#endif
