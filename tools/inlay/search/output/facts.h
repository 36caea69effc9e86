/*
 * Describing one stream of output as many small facts, so that those that vary can be left out one by one.
 *
 * Each value is described in several ways, since each way survives another kind of variation: by its place in
 * the stream, which survives a word that changes; among the lines of its shape, which survives other lines
 * that come and go; in the sum of its column, which survives lines that change places; and by the word before
 * it, which survives almost anything.
 */
#ifndef INLAY_SEARCH_OUTPUT_FACTS_H
#define INLAY_SEARCH_OUTPUT_FACTS_H

#include "run/ending.h"

/* Those that explain a difference best come first. */
enum fact_kind {
    FACT_CELL,        /* a value in the n-th or the last line of a shape */
    FACT_PLACE,       /* a word or a value in the n-th line of the stream */
    FACT_LABELLED,    /* all the values that follow a word */
    FACT_SHAPE_COUNT, /* how many lines have a shape */
    FACT_COLUMN,      /* all the values at one place in the lines of a shape, in any order */
    FACT_SHAPES,      /* which shapes there are */
    FACT_LINE_COUNT,
    FACT_BLOCK,       /* all that is at one place in many neighbouring lines */
    FACT_MIDDLE,      /* the part of a huge stream that was not kept */
    FACT_MEASUREMENT, /* like a cell, but no result */
    FACT_KINDS
};

/* A place in a stream. */
struct excerpt {
    uint32_t start, length;
};

struct fact {
    uint64_t key;           /* never 0 */
    uint64_t value;         /* the sum of the hashes of all that it covers */
    uint64_t column;        /* the key of the column that it is in, if it is of one token */
    struct excerpt excerpt; /* the first that it covers */
    uint32_t count;         /* how many things it covers */
    uint8_t kind;
    bool is_result; /* it is more than a date, or the words around a value */
    /* For the caller. */
    bool has_varied;
    uint8_t varied_cells;
};

/* A hash table, in which a free slot has the key 0. Starts as {0}. */
struct facts {
    struct fact *slots;
    size_t capacity, count;
    size_t counts[FACT_KINDS];
};

/*
 * The facts of a stream. Of each kind only so many are kept, so with `like` it keeps those that `like` has,
 * in order that the two can be compared.
 */
struct facts facts_of(const struct printed *printed, const struct facts *like);

struct fact *facts_find(const struct facts *facts, uint64_t key);
void facts_free(struct facts *facts);

#endif
