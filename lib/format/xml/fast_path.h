/*
 * A shortcut through methods and calls whose fields are in the order and spelling of CoreCLR and of inlay.
 *
 * It writes each field straight into the builder's draft, and reports neither errors nor warnings. It stops
 * before anything unusual, and gives the general reader a frame for each element that is still open. That
 * reader continues from there with the same result, and tries the shortcut again at the next call.
 */
#ifndef INLAY_FORMAT_XML_FAST_PATH_H
#define INLAY_FORMAT_XML_FAST_PATH_H

#include "format/xml/field.h"

/*
 * Reads as much as it can of the method or call that `tag` opened, with the calls inside it. The tag is not
 * empty and has no attributes. If the cursor does not move, nothing was added. Only allocation can fail.
 */
inlay_status inl_xml_read_usual(struct xml_reader *reader, const struct tag *tag, inlay_node parent);

#endif
