/* Arranging a log's events as trees. */
#ifndef INLAY_FORMAT_EVENTS_FOREST_H
#define INLAY_FORMAT_EVENTS_FOREST_H

#include "format/events/log.h"

/* Adds a root for each name that was compiled and a call for each event, all of them unidentified. */
inlay_status inl_forest_build(struct log *log);

#endif
