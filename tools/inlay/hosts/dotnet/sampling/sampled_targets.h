/* The methods that the samples of indirect calls fell in. */
#ifndef INLAY_HOSTS_DOTNET_SAMPLING_SAMPLED_TARGETS_H
#define INLAY_HOSTS_DOTNET_SAMPLING_SAMPLED_TARGETS_H

#include "model/annotations.h"

/* Starts as {0}. */
struct sampled_targets {
    struct sampled_target *items;
    size_t count, capacity;
};

/* A root stands for the calls in it that the JIT did not report. The name must outlive the list. */
void sampled_targets_add(struct sampled_targets *targets, inlay_node call, const char *name, double samples);

/* Gives each call its hottest targets, and frees the list. */
void sampled_targets_annotate(struct sampled_targets *targets, const inlay_table *table,
                              struct annotations *annotations);

#endif
