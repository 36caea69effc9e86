/* Reading the YAML sidecar. docs/reference/formats/yaml.md specifies it. */
#ifndef INLAY_FORMAT_YAML_READ_H
#define INLAY_FORMAT_YAML_READ_H

#include "format/source.h"

/* `error` may not be NULL. */
inlay_status inl_yaml_read(struct source *source, inlay_builder *builder, inlay_error *error);

#endif
