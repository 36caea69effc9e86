/* Which program this process runs, and whether the user wants it hooked. */
#ifndef INLAY_CORECLR_PROCESS_H
#define INLAY_CORECLR_PROCESS_H

#include <limits.h>

#include "coreclr/terms.h"
#include "protocol.h"

struct process {
    char path[PATH_MAX];        /* of the assembly that `dotnet` was given, or else of the executable */
    char config_path[PATH_MAX]; /* of its runtimeconfig.json, which may not exist */
    bool is_sdk_tool; /* `dotnet run`, `dotnet build` and so on, or a tool that one of them started */
};

/* `run` is the run's folder. */
void process_identify(struct process *process, const char *run);

/* Whether it has done nothing yet but start its runtime, unlike a native program that embeds one. */
bool process_can_restart(const struct process *process);

/* The program's file name. */
const char *process_name(const struct process *process);

/* PROCESS_IS_CHOSEN, or why the process is left alone. `pattern` may be empty. */
enum process_choice process_choose(const struct process *process, const char *pattern);

#endif
