/* Adding up what the processes of a run allocated on their managed heaps. */
#ifndef INLAY_HOSTS_DOTNET_ALLOCATION_H
#define INLAY_HOSTS_DOTNET_ALLOCATION_H

#include "run/run_state.h"

/* It fits struct host. */
bool dotnet_count_allocation(const struct run *run, struct allocation *allocation, inlay_error *error);

#endif
