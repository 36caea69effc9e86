/* The reasons that the known versions of .NET give, and those that the module adds. */
#ifndef INLAY_DIALECTS_DOTNET_REASONS_H
#define INLAY_DIALECTS_DOTNET_REASONS_H

#include "dialects/reason.h"

#define DOTNET_REASON_ATTRIBUTE "noinline per IL (NoInlining attribute)"
#define DOTNET_REASON_NO_OPTIMIZATION "noinline per IL (NoOptimization attribute)"
#define DOTNET_REASON_BANNED_FOR_GUESS "noinline per cached result (an override was refused)"
#define DOTNET_REASON_UNKNOWN_BAN "noinline per cached result (origin unknown)"
#define DOTNET_REASON_OVER_BUDGET "inline exceeds budget"
#define DOTNET_REASON_TOO_DEEP "too deep"
#define DOTNET_REASON_MISSED_GUESS "target not direct (another class was guessed)"

const struct reason_table *dotnet_reasons(void);

/* The parts of that table. Each ends with an entry that has no text. */
extern const struct reason dotnet_heuristic_reasons[]; /* the JIT's choices, and its limits on size */
extern const struct reason dotnet_unable_reasons[];    /* what the JIT cannot do */
extern const struct reason dotnet_runtime_reasons[];   /* the runtime's, and inlay's own */

#endif
