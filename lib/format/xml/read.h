/* The reader of inline XML in every dialect. docs/reference/formats/xml.md says what it accepts. */
#ifndef INLAY_FORMAT_XML_READ_H
#define INLAY_FORMAT_XML_READ_H

#include "base/wide.h"
#include "format/source.h"

/* The first <InlineForest>, <Methods> or <Method> tag in the text, or NULL. */
const char *inl_xml_find_opening(struct span text);

/* `error` is not NULL. */
inlay_status inl_xml_read(struct source *source, inlay_builder *builder, inlay_error *error);

/* inl_xml_read on a given number of threads, from 1 to MAX_PARTS. */
inlay_status inl_xml_read_in_parts(struct source *source, size_t count, enum vectors vectors,
                                   inlay_builder *builder, inlay_error *error);

#endif
