/*
 * What a program always prints when the compiler decides. Measurements are left out, and so is each part that
 * has varied between such runs.
 */
#ifndef INLAY_SEARCH_OUTPUT_USUAL_OUTPUT_H
#define INLAY_SEARCH_OUTPUT_USUAL_OUTPUT_H

#include "search/output/features.h"

/* Starts as {0}. */
struct usual_output {
    size_t runs;
    struct printed first[STREAMS];
    struct features features[STREAMS]; /* of the first run */
};

void usual_output_learn(struct usual_output *usual, const struct printed printed[STREAMS]);

/* Each is NULL or a phrase, which the caller frees. */
struct output_difference {
    char *result;      /* "printed '7' in place of '9'" */
    char *measurement; /* the same for a measurement that has never varied */
};

struct output_difference usual_output_compare(const struct usual_output *usual,
                                              const struct printed printed[STREAMS]);

/* Whether anything that could be a result has been the same in every run, so that comparing tests something;
 * and no part was too long to compare.
 */
bool usual_output_has_result(const struct usual_output *usual);

void usual_output_free(struct usual_output *usual);

#endif
