/* What a program always prints when the compiler decides. Times, and words that vary, are ignored. */
#ifndef INLAY_SEARCH_USUAL_OUTPUT_H
#define INLAY_SEARCH_USUAL_OUTPUT_H

#include <stdbool.h>
#include <stddef.h>

/* Starts as {0}. */
struct usual_output {
    char *text; /* the first output, with NUL in place of each word that has varied */
    size_t size;
    size_t runs;
    bool varies; /* in its number of words, so that nothing can be compared */
};

/* In both, the output has a NUL after it, or is NULL if its size is 0. */
void usual_output_learn(struct usual_output *usual, const char *output, size_t size);

/* NULL, or the first difference in words: "printed '7' in place of '9'". The result is temporary. */
const char *usual_output_difference(const struct usual_output *usual, const char *output, size_t size);

void usual_output_free(struct usual_output *usual);

#endif
