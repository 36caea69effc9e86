/* Preparing to replay a script on .NET: its settings, and what in it will not work. */
#ifndef INLAY_HOSTS_DOTNET_SCRIPT_H
#define INLAY_HOSTS_DOTNET_SCRIPT_H

#include "base/strings.h"
#include "coreclr/runtime_settings.h"
#include "run/run.h"

/* The settings that a run gets: the script's, which may be NULL, and then those of --repeatable. */
struct runtime_settings dotnet_settings_for(const inlay_table *script, const struct run_options *options);

/* "DOTNET_NAME=VALUE ...". */
const char *dotnet_settings_label(struct strings *strings, const struct runtime_settings *settings);

bool dotnet_accept_script(const inlay_table *script, const struct run_options *options, inlay_error *error);

#endif
