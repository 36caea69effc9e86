/* Finding the samples that each process of a run wrote. */
#ifndef INLAY_HOSTS_DOTNET_SAMPLING_RECORDED_SAMPLES_H
#define INLAY_HOSTS_DOTNET_SAMPLING_RECORDED_SAMPLES_H

#include "hosts/dotnet/symbols/source_lines.h"

/* Annotates the part of each process that was sampled, and fills the recording's time tree. If a benchmark
 * ran, it also makes the cases; only their measured iterations count then, and the other processes are left
 * out. */
void dotnet_add_samples(struct recording *recording, const struct recording_pdbs *pdbs);

#endif
