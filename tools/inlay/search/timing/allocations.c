#include "search/timing/allocations.h"

#include <math.h>

#include "base/message.h"

/* Runs that are within this part of their mean count as steady. */
static const double steady_spread = 0.01;

struct allocations allocations_of(const struct run *run)
{
    const struct host *host = run->request.host;
    struct allocations one = {.runs = 1, .cpu_seconds = run->result.cpu_seconds};
    struct allocation counted = {0};
    one.is_unknown = !(host->count_allocation ? host->count_allocation(run, &counted, &one.why_unknown)
                                              : fail(&one.why_unknown, "%s does not count them", host->name));
    one.total = one.least = one.most = counted.bytes;
    one.resolution = counted.resolution;
    one.processes_left_out = counted.processes_left_out;
    return one;
}

void allocations_add(struct allocations *sum, const struct allocations *more)
{
    if (more->is_unknown && !sum->is_unknown) {
        sum->is_unknown = true;
        sum->why_unknown = more->why_unknown;
    }
    sum->least = sum->runs ? fmin(sum->least, more->least) : more->least;
    sum->most = fmax(sum->most, more->most);
    sum->resolution = fmax(sum->resolution, more->resolution);
    if (more->processes_left_out > sum->processes_left_out)
        sum->processes_left_out = more->processes_left_out;
    sum->runs += more->runs;
    sum->total += more->total;
    sum->cpu_seconds += more->cpu_seconds;
}

double allocations_mean(const struct allocations *allocations)
{
    return allocations->runs && !allocations->is_unknown ? allocations->total / (double)allocations->runs
                                                         : NAN;
}

bool allocations_vary(const struct allocations *allocations)
{
    double spread = allocations->most - allocations->least;
    return spread > allocations->resolution && spread > steady_spread * allocations_mean(allocations);
}
