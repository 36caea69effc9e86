/* What /proc says of other processes. */
#ifndef INLAY_RUN_PROCESSES_H
#define INLAY_RUN_PROCESSES_H

#include "base/strings.h"

#include <stdbool.h>
#include <sys/types.h>

/* The value of a variable as the process inherited it, or NULL. The caller frees it. */
char *process_variable(pid_t pid, const char *name);

/* Whether the process is gone, or is a zombie. */
bool process_has_ended(pid_t pid);

/* The path of a file that the process has open and that matches a shell pattern, or NULL. The caller frees
 * it. */
char *process_open_file(pid_t pid, const char *pattern);

/* The start of its command line, escaped. */
const char *process_label(struct strings *strings, pid_t pid);

/* The processes whose variable has this value, as far as we may look. The caller frees the array. */
pid_t *processes_with_variable(const char *name, const char *value, size_t *count);

#endif
