/* How much machine code an ELF file holds. */
#ifndef INLAY_SEARCH_TIMING_CODE_SIZE_H
#define INLAY_SEARCH_TIMING_CODE_SIZE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct code_size {
    uint64_t bytes; /* of its executable sections, which debug information and padding do not change */
    bool is_linked; /* a program or a shared library, and not an object */
};

/* Returns false unless the file is little-endian ELF, with no more code than it has room for. */
bool code_size_of(const uint8_t *file, size_t size, struct code_size *code);

#endif
