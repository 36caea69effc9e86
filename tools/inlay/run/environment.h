/* The environment of a program that is about to run. The command's own is never changed. */
#ifndef INLAY_RUN_ENVIRONMENT_H
#define INLAY_RUN_ENVIRONMENT_H

#include <stddef.h>

struct environment {
    char **entries; /* "NAME=VALUE", ending in NULL */
    size_t count, capacity;
};

/* A copy of the command's own. */
struct environment environment_inherit(void);

/* A copy with these changes, each of which is "NAME=VALUE", or "NAME" to unset it. They end in NULL. */
struct environment environment_changed(const struct environment *environment, char *const *changes);

void environment_free(struct environment *environment);

/* The value, or NULL. It is valid until that variable changes. */
const char *environment_get(const struct environment *environment, const char *name);

void environment_set(struct environment *environment, const char *name, const char *value);
void environment_unset(struct environment *environment, const char *name);

/* Puts an item first in a list, and keeps the rest. */
void environment_prepend(struct environment *environment, const char *name, const char *item,
                         const char *separator);

#endif
