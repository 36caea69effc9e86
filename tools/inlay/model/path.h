/* The way from a root down to one of its calls. report/call_path.h prints it. */
#ifndef INLAY_MODEL_PATH_H
#define INLAY_MODEL_PATH_H

#include "model/method_index.h"

/* Starts as {0}. The root is the first step. The steps borrow their strings. */
struct call_path {
    inlay_entry *steps;
    size_t count, capacity;
};

void path_append(struct call_path *path, const inlay_entry *step);

/* The path to a node, with the fullest names that its script has. */
struct call_path path_to_node(struct method_index *script, inlay_node node);

void path_free(struct call_path *path);

#endif
