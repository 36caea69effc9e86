/*
 * The IL whose code may lie in the range of one mapped statement. That is more than the statement: the JIT
 * moves the result of an inline into its caller's statement, an argument into the inline, and a statement
 * into the next one, and it gives many statements no entry in the map.
 */
#ifndef INLAY_HOSTS_DOTNET_SAMPLING_STATEMENT_REACH_H
#define INLAY_HOSTS_DOTNET_SAMPLING_STATEMENT_REACH_H

#include "hosts/dotnet/sampling/index_set.h"
#include "hosts/dotnet/sampling/inlined_il.h"

struct statement_reach {
    const struct inlined_il *il;
    struct index_set steps;     /* the statement, what follows it, and what may have been moved into those */
    struct index_set arguments; /* more that may have been moved, but only if it is arithmetic */
};

struct statement_reach statement_reach_make(const struct inlined_il *il);
void statement_reach_free(struct statement_reach *reach);

/* `following` has the first steps of the statements whose ranges come directly after this one. */
void statement_reach_find(struct statement_reach *reach, uint32_t statement,
                          const struct index_set *following);

/* Adds the steps of the answer that may have one of these operations. */
void statement_reach_select(const struct statement_reach *reach, operation_set operations,
                            struct index_set *steps);

#endif
