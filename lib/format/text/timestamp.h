/* The timestamps that CI systems put in front of each line of a log. */
#ifndef INLAY_FORMAT_TEXT_TIMESTAMP_H
#define INLAY_FORMAT_TEXT_TIMESTAMP_H

#include "base/buffer.h"

/* Removes a timestamp, the labels that go with it and one blank after them. Returns whether there was one. */
bool inl_take_timestamp(struct span *text);

#endif
