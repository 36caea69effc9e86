/* A whole file in memory, to be read. */
#ifndef INLAY_BASE_MAPPED_FILE_H
#define INLAY_BASE_MAPPED_FILE_H

#include <stdbool.h>
#include <stddef.h>

struct mapped_file {
    void *bytes;
    size_t size;
};

/* Returns false, with errno set, if the file cannot be read or is empty. */
bool mapped_file_open(struct mapped_file *mapped, const char *path);
void mapped_file_close(struct mapped_file *mapped);

#endif
