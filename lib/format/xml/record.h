/* Reading one record of inline XML: a method with its calls, or a rule. */
#ifndef INLAY_FORMAT_XML_RECORD_H
#define INLAY_FORMAT_XML_RECORD_H

#include "format/xml/field.h"

/* These read the element that `tag` opened. One that fails adds nothing to the script. */
inlay_status inl_xml_read_method(struct xml_reader *reader, const struct tag *tag);
inlay_status inl_xml_read_rule(struct xml_reader *reader, const struct tag *tag);

#endif
