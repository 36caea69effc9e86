/* The samples in calls that the JIT does not list, by the statement that makes them. */
#ifndef INLAY_HOSTS_DOTNET_SAMPLING_UNLISTED_CALLS_H
#define INLAY_HOSTS_DOTNET_SAMPLING_UNLISTED_CALLS_H

#include "model/annotations.h"

struct unlisted_call {
    inlay_node holder;     /* the root or inline that makes it */
    uint32_t offset, line; /* in that; the line may be 0 */
    const char *callee;    /* it must outlive the list */
    double samples;
};

/* Starts as {0}. */
struct unlisted_calls {
    struct unlisted_call *items;
    size_t count, capacity;
};

void unlisted_calls_add(struct unlisted_calls *calls, struct unlisted_call call);

/* Gives each holder its hottest calls, and frees the list. */
void unlisted_calls_annotate(struct unlisted_calls *calls, struct annotations *annotations);

#endif
