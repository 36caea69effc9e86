/* Streams that compress or decompress, so that readers and writers need not know of it. */
#ifndef INLAY_BASE_COMPRESSION_H
#define INLAY_BASE_COMPRESSION_H

#include "base/codecs.h"
#include "inlay.h"

/* Reads or writes a stream, and leaves it open. */
typedef inlay_status stream_user(void *user, FILE *stream, inlay_error *error);

/*
 * Gives `read` the rest of `source`, decompressed if it starts as a codec's files do. Its stream fails if
 * the compressed data is damaged, is cut off, or holds more than `limit_mib` MiB; `error` then says which,
 * and calls the source `name`. Data over the limit fails before `read` has got a sixteenth of the limit, give
 * or take a block.
 */
inlay_status read_decompressed(FILE *source, const char *name, uint32_t limit_mib, stream_user *read,
                               void *user, inlay_error *error);

/* Compresses into `target` what `write` produces. The caller checks `target` for a failed write. */
inlay_status write_compressed(FILE *target, const struct codec *codec, stream_user *write, void *user,
                              inlay_error *error);

#endif
