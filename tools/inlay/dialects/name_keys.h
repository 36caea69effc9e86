/* What stays the same in a method's name when the code is rebuilt. Each dialect knows that for its names. */
#ifndef INLAY_DIALECTS_NAME_KEYS_H
#define INLAY_DIALECTS_NAME_KEYS_H

#include <stdbool.h>
#include <stdint.h>

/*
 * Hashes of a name, or 0 where that part is missing or cut short. All but `exact` ignore the numbers that a
 * compiler made up, and the ways in which runtimes spell primitive types.
 */
struct name_keys {
    uint64_t exact;
    uint64_t method; /* the method's own name, with no class or type arguments */
    uint64_t stem;   /* class and method */
    uint64_t loose;  /* class, method and signature */
    bool numbered;
    /* Some versions of a compiler give one word another meaning, and say so by using a second word too. */
    bool has_ambiguous_word, shows_older_meaning;
    uint64_t rank;   /* orders names that differ only in their numbers */
    uint64_t serial; /* the numbers that a new member of the class leaves alone: the 1 of b__4_1 */
};

/* A NULL name has no keys. */
typedef struct name_keys name_keys_function(const char *name);

#endif
