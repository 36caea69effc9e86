/* Telling a measurement that a program prints, such as "88 B/op", from a result such as "wrote 88 bytes". */
#ifndef INLAY_SEARCH_OUTPUT_MEASUREMENTS_H
#define INLAY_SEARCH_OUTPUT_MEASUREMENTS_H

#include <stdbool.h>
#include <stddef.h>

struct unit {
    enum unit_kind {
        UNIT_NONE,
        UNIT_TIME,        /* ms */
        UNIT_BYTES,       /* B */
        UNIT_MANY_BYTES,  /* MB */
        UNIT_TIME_EACH,   /* ns/op */
        UNIT_AMOUNT_EACH, /* B/op */
        UNIT_RATE         /* ops/s */
    } kind;
    size_t length;  /* with the space before it */
    double seconds; /* of a time */
};

/* The unit that `text`, which follows a number, starts with. */
struct unit unit_at(const char *text);

/* A number in a line that ends in a NUL or a newline. */
struct quantity {
    const char *label; /* the words before it start here */
    const char *start, *end;
    struct unit unit;
};

/*
 * Whether it tells of the program's speed or memory. In doubt it does not, since a number that is wrongly
 * left out can hide a wrong result, while most measurements give themselves away by varying.
 */
bool quantity_is_measured(const struct quantity *quantity);

/* Whether the word is one of those in `list`, which has a space on both sides of each. Case is ignored. */
bool word_is_among(const char *word, size_t length, const char *list);

#endif
