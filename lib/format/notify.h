/* Warnings and progress reports that all readers give. */
#ifndef INLAY_FORMAT_NOTIFY_H
#define INLAY_FORMAT_NOTIFY_H

#include "format/source.h"

/* Reports an error as a warning that a method or record (`what`) is being dropped because of it. */
static inline void inl_warn_dropped(const struct source *source, const char *what, inlay_error *error)
{
    size_t length = strlen(error->message);
    snprintf(error->message + length, sizeof error->message - length, "; dropping the %s", what);
    if (source->options->warn)
        source->options->warn(source->options->user, error);
}

/* Reports progress if it has come far enough since `*reported`, which starts at 0. */
static inline void inl_note_progress(const struct source *source, size_t done, size_t *reported)
{
    enum { STEP = 1 << 20 };
    if (done >= *reported + STEP) {
        inl_progress(source->options, done, source->text.size);
        *reported = done;
    }
}

#endif
