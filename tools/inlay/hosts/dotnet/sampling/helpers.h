/* What the runtime's helpers are for, by their names, which are much the same in every version. */
#ifndef INLAY_HOSTS_DOTNET_SAMPLING_HELPERS_H
#define INLAY_HOSTS_DOTNET_SAMPLING_HELPERS_H

#include "hosts/dotnet/sampling/inlined_il.h"

bool helper_is_for_memory(const char *helper);

/* The first call of any other may lead to the runtime's code for every first call of a method. */
bool helper_is_always_native(const char *helper);

/* Whether it is for this kind of IL. If it is none of the commonest helpers, no step is known to need it. */
bool helper_serves_step(const char *helper, const struct step *step);

/* The shell patterns end in NULL. */
bool name_matches_any(const char *name, const char *const *patterns);

#endif
