/* Creating or replacing a file so that nobody sees it half written. */
#ifndef INLAY_BASE_PUBLISH_H
#define INLAY_BASE_PUBLISH_H

#include "inlay.h"

typedef inlay_status file_writer(void *user, FILE *stream, inlay_error *error);

/* inlay_publish, with the choice of removing all write permission from the file. */
inlay_status inl_publish(const char *path, bool read_only, file_writer *writer, void *user,
                         inlay_error *error);

#endif
