/*
 * How much a gzip file holds, without producing it. The format states its size only modulo 4 GiB and only for
 * the last member, and zlib takes seconds to write out the long runs that make a small file huge.
 */
#ifndef INLAY_BASE_GZIP_SIZE_H
#define INLAY_BASE_GZIP_SIZE_H

#include <stddef.h>
#include <stdint.h>

/* Counts up to the end of the bytes, or to damage that it cannot read past. It verifies no checksum. */
uint64_t gzip_content_size(const uint8_t *bytes, size_t size);

#endif
