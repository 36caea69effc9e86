/* The reversible \xNN escape that all text formats use. inlay_escape documents it. */
#ifndef INLAY_BASE_ESCAPE_H
#define INLAY_BASE_ESCAPE_H

#include "base/buffer.h"

bool inl_append_escaped(struct buffer *out, const char *text);

/* Undoes the escape in place and returns the new size. \x00 becomes a NUL, which the builder rejects. */
size_t inl_unescape(char *text, size_t size);

#endif
