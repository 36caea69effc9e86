/* Writing the YAML sidecar. docs/reference/formats/yaml.md specifies it. */
#ifndef INLAY_FORMAT_YAML_WRITE_H
#define INLAY_FORMAT_YAML_WRITE_H

#include "format/output.h"

inlay_status inl_yaml_write(struct output *output);

#endif
