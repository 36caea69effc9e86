/* Adding up the samples of each root, inline and call of a recording, and stating them as its facts. */
#ifndef INLAY_HOSTS_DOTNET_SAMPLING_NODE_SAMPLES_H
#define INLAY_HOSTS_DOTNET_SAMPLING_NODE_SAMPLES_H

#include "hosts/dotnet/sampling/sampled_targets.h"
#include "hosts/dotnet/sampling/stack_frames.h"
#include "hosts/dotnet/sampling/unlisted_calls.h"

struct node_samples {
    struct sampled_codes *codes;
    double nanoseconds_per_sample; /* on average: samples differ in the time that they stand for */
    struct node_time *nodes;
    struct sampled_targets targets;
    struct unlisted_calls unlisted;
    uint32_t stack_number;
    bool is_in_handler; /* its time is not that of the helper that threw the exception */
};

struct node_samples node_samples_begin(struct sampled_codes *codes, double nanoseconds_per_sample);

void node_samples_add(struct node_samples *samples, const struct stack *stack);

/* Also frees them. */
void node_samples_annotate(struct node_samples *samples, struct annotations *annotations);

#endif
