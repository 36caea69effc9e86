/* Turning the raw samples of a process into named stacks, and into facts of its recording. */
#ifndef INLAY_HOSTS_DOTNET_SAMPLING_SAMPLES_H
#define INLAY_HOSTS_DOTNET_SAMPLING_SAMPLES_H

#include "hosts/dotnet/symbols/source_lines.h"
#include "model/time/time_tree.h"
#include "run/sampling/raw_samples.h"

struct sampled_process {
    const struct raw_samples *samples;
    const struct journal_file *journal;
    const inlay_table *recording;
    const struct process_pdbs *pdbs;
    struct annotations *annotations; /* by the nodes of the recording */
};

/* What the processes of a run have in common. */
struct sampled_run {
    struct time_tree *tree;
    uint64_t nanoseconds;          /* of them all */
    double nanoseconds_per_sample; /* on average */
    bool names_processes;          /* each stack starts with the frame of its process */
    uint64_t compiled_nanoseconds; /* so far: the time in code of the recording's roots */
};

void samples_explain(const struct sampled_process *process, struct sampled_run *run);

#endif
