/* Giving a new file the permissions of the file that it replaces. */
#ifndef INLAY_BASE_PERMISSIONS_H
#define INLAY_BASE_PERMISSIONS_H

#include <stdbool.h>
#include <sys/stat.h>

/*
 * Gives the open `file` the owner, group and mode in `old`, and the access control list of `old_path`.
 * inlay_publish says what happens to an owner or group that the process may not set. On failure, errno says
 * why.
 */
bool inl_copy_permissions(int file, const char *old_path, const struct stat *old);

#endif
