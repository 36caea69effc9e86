/* Finding the processes that a run did not cover, so that none is lost in silence. */
#ifndef INLAY_RUN_STRAYS_H
#define INLAY_RUN_STRAYS_H

#include "inlay.h"

struct strays {
    char **warnings; /* escaped, and all different */
    size_t count, capacity;
    bool has_nested_run;
    bool has_unwritten_results; /* a process followed the script, but could not say how */
    inlay_error why_unwritten;
};

/* Reads the notices (notice.h) that a run was sent. Returns false if one reports trouble. */
bool strays_read_notices(struct strays *strays, int listener, inlay_error *trouble);

/* Adds the processes that have the run's folder in their environment and are still running. */
void strays_find_survivors(struct strays *strays, const char *folder);

/* If the command is itself part of a run, tells that run that it loses sight of this program. */
void strays_tell_outer_run(char *const *program);

void strays_warn(const struct strays *strays);
void strays_free(struct strays *strays);

#endif
