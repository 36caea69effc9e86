/* Files that the benchmark makes, in a folder under TMPDIR that is removed at exit. These exit on failure. */
#ifndef INLAY_BENCH_SCRATCH_H
#define INLAY_BENCH_SCRATCH_H

#include "inlay.h"

/* A fresh path, alone or with a script saved at it. scratch_delete deletes the file and frees the path. */
char *scratch_new(void);
char *scratch_save(const inlay_table *table, inlay_format format);
void scratch_delete(char *path);

/* fopen, of any path. */
FILE *scratch_open(const char *path, const char *mode);

#endif
