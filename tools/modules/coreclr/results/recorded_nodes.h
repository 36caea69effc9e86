/* Writing the nodes of a recording into a compilation's batch, as `struct recorded_node` has them. */
#ifndef INLAY_CORECLR_RECORDED_NODES_H
#define INLAY_CORECLR_RECORDED_NODES_H

#include "coreclr/compilation.h"

/* Begins the node of a call or of the root. Pass the result to batch_close. The reason may be NULL. */
size_t recorded_node_open(struct compilation *compilation, const struct call *call, const char *reason);

/* These add an attribute to the open node. */
void recorded_note(struct compilation *compilation, const char *key, const char *value);
void recorded_note_number(struct compilation *compilation, const char *key, uint32_t number);

/*
 * Lets other compilations use the numbers of the names that this one has given. Call it only once the batch
 * is in the journal, so that no number comes before its name, wherever the process is killed.
 */
void recorded_names_share(struct compilation *compilation);

#endif
