/* The state that all writers of text formats share. */
#ifndef INLAY_FORMAT_OUTPUT_H
#define INLAY_FORMAT_OUTPUT_H

#include "base/buffer.h"
#include "base/error.h"

struct output {
    const inlay_table *table;
    FILE *stream;
    const char *name;
    const inlay_options *options; /* may be NULL */
    inlay_error *error;           /* may be NULL */
    struct buffer pending;        /* the writer appends here */
    uint32_t methods_done, method_count;
};

/* Sends what is pending to the stream. */
inlay_status inl_output_flush(struct output *output);

/* Call after each method: flushes and reports progress once enough is pending. */
inlay_status inl_output_end_method(struct output *output);

#endif
