/* What the .NET processes of a run used: the bytes that they allocated, and their CPU time. */
#ifndef INLAY_HOSTS_DOTNET_ALLOCATION_H
#define INLAY_HOSTS_DOTNET_ALLOCATION_H

#include "run/run_state.h"

/* It fits struct host. */
bool dotnet_count_allocation(const struct run *run, struct allocation *allocation, inlay_error *error);
bool dotnet_leave_out_tools(const struct run *run, double *cpu_seconds, inlay_error *error);

#endif
