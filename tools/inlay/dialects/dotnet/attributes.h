/* What a script holds for .NET alone: settings for the runtime, and profiles. */
#ifndef INLAY_DIALECTS_DOTNET_ATTRIBUTES_H
#define INLAY_DIALECTS_DOTNET_ATTRIBUTES_H

#include "coreclr/runtime_settings.h"
#include "dialects/dialect.h"

/* Adds the script's settings, which are all that it can put into the program's environment. */
bool dotnet_read_settings(struct runtime_settings *settings, const inlay_table *script, inlay_error *error);

/* The next root after `root` whose profile is damaged, or INLAY_NONE. Start with INLAY_SCRIPT. */
inlay_node dotnet_next_damaged_profile(const inlay_table *script, inlay_node root);

void dotnet_check_script(const inlay_table *script, const struct script_faults *faults);

#endif
