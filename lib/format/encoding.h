/* Turning a text file into UTF-8. A byte-order mark, or else an XML declaration, names its encoding. */
#ifndef INLAY_FORMAT_ENCODING_H
#define INLAY_FORMAT_ENCODING_H

#include "format/source.h"

/*
 * Points `source->text` past any byte-order mark, or at the converted text in `converted`. The caller frees
 * `converted`, even after a failure.
 */
inlay_status inl_decode(struct source *source, struct buffer *converted, inlay_error *error);

#endif
