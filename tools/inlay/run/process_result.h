/* How a program ended, and what it wrote. */
#ifndef INLAY_RUN_PROCESS_RESULT_H
#define INLAY_RUN_PROCESS_RESULT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

enum stream { STREAM_OUTPUT, STREAM_ERROR, STREAMS };

/* Of a stream that is longer than MAX_PRINTED, the first PRINTED_HEAD bytes and at least as many last are
 * kept. */
enum { MAX_PRINTED = 64 << 20, PRINTED_HEAD = 16 << 20 };

/* What a captured program wrote to one stream. */
struct printed {
    char *text; /* with a NUL after it; it may be NULL if it is empty */
    size_t size, capacity;
    uint64_t middle; /* a hash of the bytes that were not kept, or 0 if all were */
};

struct process_result {
    int start_error; /* the errno of a failed exec; the status is then a shell's, 126 or 127 */
    int status;      /* as from waitpid */
    bool timed_out;
    double wall_seconds;
    double cpu_seconds; /* with those of the descendants that it waited for */
    struct printed printed[STREAMS];
};

/* Adds what one read of the file gives, and returns what that read did. */
ssize_t printed_read(struct printed *printed, int file);

/* Frees the text of both streams, and leaves them empty. */
void printed_free(struct printed printed[STREAMS]);

/* The last lines of each stream, escaped and quoted for a message, or NULL if none. The caller frees it. */
char *process_output_tail(const struct process_result *result);

#endif
