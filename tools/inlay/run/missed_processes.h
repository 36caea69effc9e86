/* Finding the processes that a run did not cover, so that none is lost in silence. */
#ifndef INLAY_RUN_MISSED_PROCESSES_H
#define INLAY_RUN_MISSED_PROCESSES_H

#include "inlay.h"

struct missed_processes {
    char **warnings; /* escaped, and all different */
    size_t count, capacity;
    bool has_nested_run;
    bool has_unwritten_results; /* a process followed the script, but could not say how */
    inlay_error why_unwritten;
};

/* Reads the notices (notice.h) that a run was sent. Returns false if one reports trouble. */
bool missed_processes_read_notices(struct missed_processes *missed, int listener, inlay_error *trouble);

/* Adds the processes that have the run's folder in their environment and are still running. */
void missed_processes_find_survivors(struct missed_processes *missed, const char *folder);

/* If the command is itself part of a run, tells that run that it loses sight of this program. */
void missed_processes_tell_outer_run(char *const *program);

void missed_processes_free(struct missed_processes *missed);

#endif
