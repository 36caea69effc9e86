/* The image: a table in a file, used in place. docs/reference/formats/image.md specifies it. */
#ifndef INLAY_FORMAT_IMAGE_H
#define INLAY_FORMAT_IMAGE_H

#include "base/contents.h"

bool inl_is_image(struct span bytes);

/* On success the table owns the contents, or a copy of them if they were borrowed. */
inlay_status inl_image_open(inlay_table **table, struct contents *contents, const char *name,
                            const inlay_options *options, inlay_error *error);

/* Returns false with errno set. */
bool inl_image_write(const inlay_table *table, FILE *stream);

#endif
