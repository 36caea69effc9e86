/*
 * Files in the command's memory, which its programs open through /proc. They need no writable file system,
 * and since nobody can truncate one, a program can map it with no risk of SIGBUS.
 */
#ifndef INLAY_RUN_SEALED_H
#define INLAY_RUN_SEALED_H

#include "protocol.h"

/* Starts as {0}. */
struct sealed_file {
    FILE *stream;
    char path[SEALED_PATH_SIZE];
};

/* Makes the file, with what `write` produces. Close it even if this fails. */
bool sealed_write(struct sealed_file *file,
                  inlay_status (*write)(void *user, FILE *stream, inlay_error *error), void *user,
                  inlay_error *error);
void sealed_close(struct sealed_file *file);

#endif
