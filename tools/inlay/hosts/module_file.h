/* Finding the file of a module that is loaded into a compiler. */
#ifndef INLAY_HOSTS_MODULE_FILE_H
#define INLAY_HOSTS_MODULE_FILE_H

#include "base/strings.h"
#include "inlay.h"

struct module_file {
    const char *name;       /* without a folder */
    const char *when_built; /* for the error: "on Linux x64" */
};

/*
 * The module under a path that a list in an environment variable can hold, which may be a link in the run's
 * `folder`; or NULL and an error.
 */
const char *module_file_listable(struct strings *strings, const struct module_file *module,
                                 const char *folder, inlay_error *error);

#endif
