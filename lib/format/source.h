/* What every reader of a text form is given. */
#ifndef INLAY_FORMAT_SOURCE_H
#define INLAY_FORMAT_SOURCE_H

#include "base/buffer.h"
#include "base/error.h"

struct source {
    struct span text; /* UTF-8, perhaps broken, with no byte-order mark; not a byte past it may be read */
    const char *name;
    const inlay_options *options; /* never NULL */
    bool must_be_whole;           /* a reload: a record cut off at the end is an error, not a warning */

    /* The last place worked out, so that a run of warnings stays linear. */
    size_t counted;
    struct place counted_place;
};

/* The line and column, in characters, of a byte of the text. */
struct place inl_source_place(struct source *source, const char *at);

#endif
