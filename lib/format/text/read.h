/* Reading the JIT's text inline trees, from a whole dump or as pasted. docs/reference/formats/text-trees.md
 * describes them. */
#ifndef INLAY_FORMAT_TEXT_READ_H
#define INLAY_FORMAT_TEXT_READ_H

#include "format/source.h"

/* `error` may not be NULL. */
inlay_status inl_text_read(struct source *source, inlay_builder *builder, inlay_error *error);

/* Whether the reader would take something from this line, however it was pasted. */
bool inl_text_is_tree_line(struct span line);

#endif
