/* Telling the text forms apart by their content. */
#ifndef INLAY_FORMAT_DETECT_H
#define INLAY_FORMAT_DETECT_H

#include "format/source.h"

typedef inlay_status form_reader(struct source *source, inlay_builder *builder, inlay_error *error);

/* NULL if the text is in none of them. */
form_reader *inl_choose_reader(struct span text);

#endif
