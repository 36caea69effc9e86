/* What the command knows of one kind of compiler. The hosts themselves are in hosts/. */
#ifndef INLAY_RUN_HOST_H
#define INLAY_RUN_HOST_H

#include "compare/name_keys.h"
#include "inlay.h"
#include "run/environment.h"
#include "run/reason.h"

struct recording;
struct run;
struct run_options;

enum root_owner { ROOT_OF_LIBRARY, ROOT_OF_PROGRAM, ROOT_IS_ENTRY_POINT };

struct host {
    const char *name; /* for messages */
    const char *word; /* for --host */
    /* It follows run/embedded.h, and may leave out every function but explain_run, reasons and name_keys. */
    bool embeds_library;
    const char *const
        *id_schemes; /* of the scripts that it records and has recorded, newest first, ending in NULL */

    /* Checks a script once before it is replayed, says which settings it brings, and warns of what will not
     * work. */
    bool (*accept_script)(const inlay_table *script, const struct run_options *options, inlay_error *error);

    /* Reports each fault in what only this host reads of a script, in the way of inlay_options' `warn`. */
    void (*check_script)(const inlay_table *script, void (*report)(void *user, const inlay_error *fault),
                         void *user);

    /* Adds the variables that load the module into the compiler. The run has its folder by then. */
    bool (*prepare_environment)(const struct run *run, struct environment *environment, inlay_error *error);

    /* Warns, with the remedy, if a run did less than the user hoped. */
    void (*explain_run)(const struct run *run);

    /* Adds annotations to the parts of a recording before it is saved. May be NULL. */
    void (*annotate)(struct recording *recording);

    /* Removes the temporary files that the compiler leaves behind when it is killed. */
    void (*clean_up)(const struct run *run);

    /* What its reasons mean. The table lasts as long as the process. */
    const struct reason_table *(*reasons)(void);

    /* The machine code of a root that the request named, or NULL. The caller frees it. May be NULL. */
    char *(*listing)(const struct run *run, const inlay_entry *root);

    /* What gives a method this verdict in its source, or NULL if its assembly is not the user's. May be NULL.
     */
    const char *(*source_attribute)(const char *assembly, uint32_t verdict);

    /* Whose code a root is, as far as the script shows. If this is NULL, all is the program's. */
    enum root_owner (*root_owner)(const inlay_table *table, inlay_node root);

    name_keys_function *name_keys;
};

#endif
