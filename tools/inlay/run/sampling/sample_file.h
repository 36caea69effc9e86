/* Writing the file of raw samples. As it fills up, new stacks are kept in less and less detail. */
#ifndef INLAY_RUN_SAMPLING_SAMPLE_FILE_H
#define INLAY_RUN_SAMPLING_SAMPLE_FILE_H

#include "base/keyed.h"
#include "base/strings.h"
#include "run/sampling/layout.h"
#include "run/sampling/stack_walk.h"

struct sample_file {
    int file;
    struct sample_file_header *header; /* in the file's mapping */
    size_t limit, reserved;            /* in bytes, with the header */
    uint32_t mapping_count, caller_count;
    struct keyed *index; /* a hash table of the numbers of mappings and callers, and the offsets of stacks */
    size_t index_count, index_capacity;
};

/* Takes over an open, empty file, even if it fails. */
bool sample_file_open(struct sample_file *samples, int file, size_t limit);
void sample_file_close(struct sample_file *samples);

/* Adds the stack's weights. */
void sample_file_add(struct sample_file *samples, const struct walked_stack *walked);

/* Keeps the first trouble. */
void sample_file_note_trouble(struct sample_file *samples, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
