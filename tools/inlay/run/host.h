/* What the command knows of one kind of compiler. The hosts themselves are in hosts/. */
#ifndef INLAY_RUN_HOST_H
#define INLAY_RUN_HOST_H

#include "compare/name_keys.h"
#include "inlay.h"
#include "run/environment.h"

struct run;
struct run_options;

struct host {
    const char *name;      /* for messages */
    const char *id_scheme; /* of the scripts that it records, or NULL if it has none of its own */

    /* Checks a script once before it is replayed, warns of what will not work, and takes its settings. */
    bool (*accept_script)(const inlay_table *script, struct run_options *options, inlay_error *error);

    /* Adds the variables that load the module into the compiler. The run has its folder by then. */
    bool (*prepare_environment)(const struct run *run, struct environment *environment, inlay_error *error);

    /* Warns, with the remedy, if a run did less than the user hoped. */
    void (*explain_run)(const struct run *run);

    /* Removes the temporary files that the compiler leaves behind when it is killed. */
    void (*clean_up)(const struct run *run);

    name_keys_function *name_keys;
};

#endif
