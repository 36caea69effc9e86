/*
 * The processes of a recording that has several. Each root has the label of its process as FACT_PROCESS, and
 * each stack starts with a frame for it, unless the recording is older than those frames.
 */
#ifndef INLAY_MODEL_RECORDED_PROCESSES_H
#define INLAY_MODEL_RECORDED_PROCESSES_H

#include "inlay.h"
#include "model/time/time_tree.h"

/* "bin/app (1234)". */
const char *recorded_process_label(struct strings *strings, const char *program, int pid);

/* The end of a label, without the program's folder. */
const char *recorded_process_name(const char *label);

/* The node from which the stacks of a process start. It is added if it is new. */
uint32_t process_top(struct time_tree *tree, const char *label);

bool tree_has_processes(const struct time_tree *tree);

/* Fills `labels` with those of the first processes, which are the table's. Returns how many it has filled. */
size_t processes_list(const inlay_table *table, const char **labels, size_t most);

/* One process as a recording of its own, in which shares are of that process. The caller frees it. */
inlay_table *process_extract(const inlay_table *table, const char *label, inlay_error *error);

#endif
