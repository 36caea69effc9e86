/* Detecting the format of a text script from its content. */
#ifndef INLAY_FORMAT_DETECT_H
#define INLAY_FORMAT_DETECT_H

#include "format/source.h"

typedef inlay_status form_reader(struct source *source, inlay_builder *builder, inlay_error *error);

/* Returns NULL if the text is not in any known format. */
form_reader *inl_choose_reader(struct span text);

#endif
