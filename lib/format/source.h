/* The input of a text reader, and finding lines and columns in it. */
#ifndef INLAY_FORMAT_SOURCE_H
#define INLAY_FORMAT_SOURCE_H

#include "base/buffer.h"
#include "base/error.h"

struct source {
    struct span text; /* UTF-8, possibly invalid, with no byte-order mark; never read past its end */
    const char *name;
    const inlay_options *options; /* never NULL */
    bool must_be_whole;           /* for a reload: a record cut off at the end is an error, not a warning */

    /* The last position that was computed. Counting on from there keeps many warnings linear in time. */
    size_t counted;
    struct place counted_place;
};

/* The line and column, in characters, of a byte of the text. */
struct place inl_source_place(struct source *source, const char *at);

#endif
