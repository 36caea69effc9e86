/* Writing inline XML in pieces, so that the recorder can append one method at a time. */
#ifndef INLAY_FORMAT_XML_WRITE_H
#define INLAY_FORMAT_XML_WRITE_H

#include "base/buffer.h"
#include "table/fallbacks.h"

/* These append to `out`; the caller checks `out->failed`. */

/* From the declaration to <Methods>: the fallbacks, and the script's attributes and rules. */
void inl_xml_write_header(struct buffer *out, const inlay_table *table, struct fallbacks fallbacks);
void inl_xml_write_method(struct buffer *out, const inlay_table *table, inlay_node root);
void inl_xml_write_footer(struct buffer *out);

/* Tells the reader that a new write starts here, so that any unfinished record before it was cut off. */
void inl_xml_write_restart(struct buffer *out);

#endif
