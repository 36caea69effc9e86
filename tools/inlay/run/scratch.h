/* Private temporary folders. Any that is left is removed when the process exits. */
#ifndef INLAY_RUN_SCRATCH_H
#define INLAY_RUN_SCRATCH_H

#include "inlay.h"

/* TMPDIR, or its default. */
const char *scratch_usual_parent(void);

/* Returns the absolute path of a new folder, or NULL and an error. */
char *scratch_make(const char *parent, inlay_error *error);

/* Takes over the path of a folder that someone else has made, which is then removed at exit. */
void scratch_adopt(char *folder);

/* For an end that may skip the handlers of `exit`, such as that by a signal which is still held. */
void scratch_remove_all(void);

/* A path that is as unique as a folder's, but where nobody can create anything. */
char *scratch_name_without_folder(void);

/* A finished recording may have cost a long run, and this folder has its only copy. */
void scratch_note_recording(const char *folder);

/* For a command that runs out of memory. Returns that folder, which then stays at exit, or NULL. */
const char *scratch_keep_recording(void);

/* These free the path, which may be NULL. The first also removes the folder and all that it holds. */
void scratch_remove(char *folder);
void scratch_keep(char *folder);

#endif
