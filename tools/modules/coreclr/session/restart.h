/*
 * Keeping the run's settings, such as those of --repeatable, from the SDK's tools, and handing them on to the
 * program that those start.
 *
 * A runtime has read its settings, and copied the environment for its children, before it loads the module.
 * So a process that began with the wrong ones starts again, before it has run any managed code.
 */
#ifndef INLAY_CORECLR_RESTART_H
#define INLAY_CORECLR_RESTART_H

#include <stdbool.h>

/* Returns if the process has the settings that it wants, or cannot start again. */
void restart_unless_settings_suit(bool wants_settings_of_run);

#endif
