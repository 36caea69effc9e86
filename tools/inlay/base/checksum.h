/* The checksums that compilers give source files, as text: "sha256:", "sha1:" or "md5:", and then hex. */
#ifndef INLAY_BASE_CHECKSUM_H
#define INLAY_BASE_CHECKSUM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* NULL if the algorithm is unknown or its digests have another size. The caller frees the result. */
char *checksum_text(const char *algorithm, const uint8_t *digest, size_t size);

bool checksum_matches(const char *checksum, const void *content, size_t size);

#endif
