/* How a program ended, and what it wrote. */
#ifndef INLAY_RUN_ENDING_H
#define INLAY_RUN_ENDING_H

#include <stdbool.h>
#include <stddef.h>

struct ending {
    int start_error; /* the errno of a failed exec; the status is then a shell's, 126 or 127 */
    int status;      /* as from waitpid */
    bool timed_out;
    double wall_seconds;
    double cpu_seconds; /* with those of the descendants that it waited for */
    char *output;       /* of a captured program: both streams, with a NUL after them; the caller frees it */
    size_t output_size; /* of a long output, only the last 32 to 64 MiB are kept */
};

/* The last lines of its output, escaped and quoted for a message, or NULL if it has none. The caller frees
 * it. */
char *ending_last_words(const struct ending *ending);

#endif
