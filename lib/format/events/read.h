/* Reading logs of the runtime's inlining events. docs/reference/formats/event-logs.md describes them. */
#ifndef INLAY_FORMAT_EVENTS_READ_H
#define INLAY_FORMAT_EVENTS_READ_H

#include "format/source.h"

/* `error` may not be NULL. */
inlay_status inl_events_read(struct source *source, inlay_builder *builder, inlay_error *error);

/* Whether this line shows that its file is such a log. */
bool inl_events_is_log_line(struct span line);

#endif
