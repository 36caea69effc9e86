/* Finding the samples that each process of a run wrote. */
#ifndef INLAY_HOSTS_DOTNET_SAMPLING_RECORDED_SAMPLES_H
#define INLAY_HOSTS_DOTNET_SAMPLING_RECORDED_SAMPLES_H

#include "run/recording.h"

/* Annotates the part of each process that was sampled. */
void dotnet_add_samples(struct recording *recording);

#endif
