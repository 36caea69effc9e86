/* Finding the files that are installed with the command. */
#ifndef INLAY_BASE_INSTALLATION_H
#define INLAY_BASE_INSTALLATION_H

/*
 * Each looks near the command first, so that an installation can be moved, and then where it was configured
 * to go. It returns a real path, which the caller frees, or NULL.
 */
char *installation_find_module(const char *name);
char *installation_find_manual(void);

#endif
