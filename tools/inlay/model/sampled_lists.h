/* Reading the facts that list what a call or a method reached. A damaged item ends its list. */
#ifndef INLAY_MODEL_SAMPLED_LISTS_H
#define INLAY_MODEL_SAMPLED_LISTS_H

#include <stdbool.h>
#include <stdint.h>

#include "base/strings.h"

/* An item of FACT_SAMPLED_TARGETS. */
struct timed_target {
    double part; /* from 0 to 1 */
    const char *name;
};

/* An item of FACT_UNLISTED_CALLS. */
struct unlisted_target {
    uint32_t samples;
    uint32_t offset, line; /* of the statement; the line is 0 if it is not known */
    const char *name;
};

/* Each takes the first item off `*list`, which may be NULL, and returns false if there is none. */
bool timed_targets_take(struct strings *strings, const char **list, struct timed_target *target);
bool unlisted_targets_take(struct strings *strings, const char **list, struct unlisted_target *target);

/* The same for a plain list of names, such as FACT_UNINITIALISED. It returns NULL if there is none. */
const char *names_take(struct strings *strings, const char **list);

#endif
