/*
 * The two tables in which a ReadyToRun image says where each method starts. They give an index into its
 * runtime functions, which are the stretches of code that have unwind data of their own.
 */
#ifndef INLAY_HOSTS_DOTNET_SYMBOLS_ENTRY_POINTS_H
#define INLAY_HOSTS_DOTNET_SYMBOLS_ENTRY_POINTS_H

#include "coreclr/symbols/cursor.h"

/* A module is given by its index in the image's list, or is one of these. */
enum { OWN_MODULE = 0, CORE_LIBRARY_MODULE = INT32_MAX };

/* A token means something only in its module. */
struct module_token {
    uint32_t module, token;
};

struct entry_point {
    struct module_token method; /* its token is 0 if no method starts at this function */
    struct module_token owner;  /* its token is 0 if the table does not give the method's type by one */
};

/* There is an item for each runtime function. They start as zeros. */
struct entry_points {
    struct entry_point *items;
    uint32_t count;
};

/*
 * These add the methods without type arguments, and those with. They return false for damage, after which
 * nothing can be trusted, since a method that is missing would pass for a funclet of the one before it.
 */
bool entry_points_read_plain(struct entry_points *entries, struct cursor section);
bool entry_points_read_generic(struct entry_points *entries, struct cursor section);

#endif
