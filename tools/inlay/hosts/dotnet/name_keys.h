/* What stays the same in a .NET method's name when the code is rebuilt or runs on another runtime. */
#ifndef INLAY_CLI_NAME_KEYS_H
#define INLAY_CLI_NAME_KEYS_H

#include <stdbool.h>
#include <stdint.h>

/*
 * Hashes of a name, or 0 where that part is missing or cut short. None tells <>& from the []# that a Checked
 * JIT writes for them. `stem` and `loose` also ignore the numbers that a compiler made up, and the ways in
 * which runtimes spell primitive types.
 */
struct name_keys {
    uint64_t exact;
    uint64_t stem;  /* class and method */
    uint64_t loose; /* class, method and signature */
    bool numbered;
    bool mentions_byte; /* which up to .NET 9 meant the signed one */
    uint64_t rank;      /* orders names that differ only in their numbers */
    uint64_t serial;    /* the numbers that a new member of the class leaves alone: the 1 of b__4_1 */
};

/* A NULL name, or one with no class, has no keys. */
struct name_keys name_keys(const char *name);

bool name_has_signature(const char *name);

#endif
