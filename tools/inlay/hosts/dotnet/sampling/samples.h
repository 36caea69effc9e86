/* Turning the CPU samples of a run into attributes of its recording. */
#ifndef INLAY_HOSTS_DOTNET_SAMPLING_SAMPLES_H
#define INLAY_HOSTS_DOTNET_SAMPLING_SAMPLES_H

#include "dialects/reason.h"
#include "hosts/dotnet/sampling/sampled_calls.h"
#include "model/annotations.h"
#include "run/journals.h"

struct sample_totals {
    uint64_t all, outside;
};

struct process_samples {
    struct sample_slot *slots;
    size_t count;
};

/* Annotates a process's roots and calls, and its script with the totals, which go on to the next process. */
void samples_annotate(const struct process_samples *samples, const struct journal_file *process,
                      const inlay_table *recording, const struct reason_table *reasons,
                      struct annotations *annotations, struct sample_totals *totals);

#endif
