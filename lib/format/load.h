/* The engine's ways to load a script, beside inlay_table_load. `options` and `error` may be NULL. */
#ifndef INLAY_FORMAT_LOAD_H
#define INLAY_FORMAT_LOAD_H

#include "base/buffer.h"

inlay_status inl_load_memory(inlay_table **table, struct span bytes, const inlay_options *options,
                             inlay_error *error);

/* For a reload, when the file may be half rewritten: reads it, and refuses a record that is cut off. */
inlay_status inl_load_for_reload(inlay_table **table, const char *path, const inlay_options *options,
                                 inlay_error *error);

#endif
