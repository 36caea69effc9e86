/* Private folders under TMPDIR. Any that is left is removed when the process exits. */
#ifndef INLAY_RUN_SCRATCH_H
#define INLAY_RUN_SCRATCH_H

#include "inlay.h"

/* Returns the absolute path of a new folder, or NULL and an error. */
char *scratch_make(inlay_error *error);

/* These free the path, which may be NULL. The first also removes the folder and all that it holds. */
void scratch_remove(char *folder);
void scratch_keep(char *folder);

#endif
