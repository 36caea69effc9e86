/* Runs a command where perf events are forbidden. */
#include <stdio.h>
#include <unistd.h>

#include "sampler/forbid_perf.h"

int main(int count, char **arguments)
{
    if (count > 1 && forbid_perf_events())
        execvp(arguments[1], arguments + 1);
    perror(arguments[0]);
    return 1;
}
