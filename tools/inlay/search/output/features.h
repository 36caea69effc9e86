/*
 * Describing one stream of output as many small features, so that those that vary can be left out one by one.
 *
 * Each value is described in several ways, since each way survives another kind of variation: by its place in
 * the stream, which survives a word that changes; among the lines of its shape, which survives other lines
 * that come and go; in the sum of its column, which survives lines that change places; and by the word before
 * it, which survives almost anything.
 */
#ifndef INLAY_SEARCH_OUTPUT_FEATURES_H
#define INLAY_SEARCH_OUTPUT_FEATURES_H

#include "run/process_result.h"

/* Those that explain a difference best come first. */
enum feature_kind {
    FEATURE_CELL,        /* a value in the n-th or the last line of a shape */
    FEATURE_PLACE,       /* a word or a value in the n-th line of the stream */
    FEATURE_LABELLED,    /* all the values that follow a word */
    FEATURE_SHAPE_COUNT, /* how many lines have a shape */
    FEATURE_COLUMN,      /* all the values at one place in the lines of a shape, in any order */
    FEATURE_SHAPES,      /* which shapes there are */
    FEATURE_LINE_COUNT,
    FEATURE_BLOCK,       /* all that is at one place in many neighbouring lines */
    FEATURE_MIDDLE,      /* the part of a huge stream that was not kept */
    FEATURE_MEASUREMENT, /* like a cell, but no result */
    FEATURE_KINDS
};

/* A place in a stream. */
struct excerpt {
    uint32_t start, length;
};

struct feature {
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
struct features {
    struct feature *slots;
    size_t capacity, count;
    size_t counts[FEATURE_KINDS];
};

/*
 * The features of a stream. Of each kind only so many are kept, so with `like` it keeps those that `like`
 * has, in order that the two can be compared.
 */
struct features features_of(const struct printed *printed, const struct features *like);

struct feature *features_find(const struct features *features, uint64_t key);
void features_free(struct features *features);

#endif
