/* The dialect of a compiler that we know nothing of. Others may borrow its words. */
#ifndef INLAY_DIALECTS_PLAIN_DIALECT_H
#define INLAY_DIALECTS_PLAIN_DIALECT_H

#include "dialects/dialect.h"

/* Members of `struct dialect_nouns` and of `struct dialect_advice`. */
#define PLAIN_NOUNS .compiler = "compiler", .offset_label = "at", .offset_digits = 1
#define PLAIN_ADVICE                                                                                         \
    .for_missing_root =                                                                                      \
        "the root is not in the recording; it may be misspelt, or make no call that could be inlined",       \
    .for_missing_callee = "and that the compiler sees the callee's body"

#endif
