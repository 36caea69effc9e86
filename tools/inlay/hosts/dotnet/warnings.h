/* Saying, with the remedy, why a run did less than the user hoped. */
#ifndef INLAY_DOTNET_WARNINGS_H
#define INLAY_DOTNET_WARNINGS_H

#include "run/journals.h"

/* For "%zu thing%s". */
#define COUNTED(count) (count), (count) == 1 ? "" : "s"

void warn_of_unhooked(const struct journals *journals, size_t hooked, const struct settings *settings);
void warn_of_unoptimised(const struct journals *journals);

/* Gives whether anything was lost. */
bool warn_of_losses(const struct journals *journals);

/* For each runtime that is not `expected`, which `source` names. */
void warn_of_other_versions(const struct journals *journals, const char *expected, const char *source);

#endif
