/* The ways of loading a script that only the engine needs. `options` and `error` may be NULL. */
#ifndef INLAY_FORMAT_LOAD_H
#define INLAY_FORMAT_LOAD_H

#include "base/buffer.h"

inlay_status inl_load_memory(inlay_table **table, struct span bytes, const inlay_options *options,
                             inlay_error *error);

/*
 * The file may be half rewritten, so this reads it instead of mapping it, and rejects a record that is cut
 * off at the end.
 */
inlay_status inl_load_for_reload(inlay_table **table, const char *path, const inlay_options *options,
                                 inlay_error *error);

#endif
