/* The programs that read a script from a file. Also compiled as C++. */
#ifndef INLAY_BENCH_LOADERS_H
#define INLAY_BENCH_LOADERS_H

#include <stdbool.h>
#include <stddef.h>

/* Only `load` is measured. */
struct loader {
    const char *name;
    void *(*load)(const char *path); /* NULL if it refuses the file */
    size_t (*release)(void *loaded); /* gives the number of methods and calls that it saw */
};

extern const struct loader loader_inlay, loader_one_thread;

/* The address of a peer that configure did not find is NULL. */
extern const struct loader loader_pugixml __attribute__((weak)), loader_expat __attribute__((weak));

/* Whether an XML element is a method or a call. */
bool is_node_element(const char *name);

#endif
