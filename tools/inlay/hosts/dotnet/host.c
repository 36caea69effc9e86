/* The stock .NET runtime, as a host. */
#include <glob.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/message.h"
#include "coreclr/terms.h"
#include "hosts/dotnet/environment.h"
#include "hosts/dotnet/name_keys.h"
#include "hosts/dotnet/warnings.h"
#include "hosts/hosts.h"
#include "run/processes.h"

/* That model needs facts that the JIT keeps to itself. */
static void warn_of_legacy(const inlay_table *script)
{
    uint32_t nodes = inlay_table_sizes(script).nodes;
    for (inlay_node node = INLAY_SCRIPT; node < nodes; node++) {
        inlay_entry entry = inlay_node_entry(script, node);
        if (entry.unlisted_calls == INLAY_FALLBACK_LEGACY ||
            entry.unlisted_methods == INLAY_FALLBACK_LEGACY) {
            say("warning: on .NET the fallback 'legacy' leaves the choice to the JIT, as 'jit' does");
            return;
        }
    }
}

/* The mode is the only thing that a script can set in the program's environment. */
static bool accept_script(const inlay_table *script, struct run_options *options, inlay_error *error)
{
    const char *mode = inlay_node_value(script, INLAY_SCRIPT, KEY_MODE);
    if (mode && strcmp(mode, MODE_REPEATABLE) != 0 && strcmp(mode, MODE_DEFAULT) != 0)
        return fail(error,
                    "the script's " KEY_MODE " is '%s', and must be " MODE_REPEATABLE " or " MODE_DEFAULT,
                    escaped(mode));
    options->repeatable |= mode && strcmp(mode, MODE_REPEATABLE) == 0;
    warn_of_legacy(script);
    return true;
}

/* The runtime keeps pipes for debuggers and a socket for diagnostics beside the run's folder. */
static void remove_endpoints(const char *folder, pid_t pid)
{
    static const char *const prefixes[] = {"clr-debug-pipe", "dotnet-diagnostic"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        glob_t found;
        if (glob(temporary(text_format("%s/../%s-%d-*", folder, prefixes[i], pid)), GLOB_NOSORT, NULL,
                 &found) != 0)
            continue;
        for (size_t file = 0; file < found.gl_pathc; file++)
            unlink(found.gl_pathv[file]);
        globfree(&found);
    }
}

static void clean_up(const struct run *run)
{
    for (size_t i = 0; i < run->journals.count; i++) {
        pid_t pid = run->journals.processes[i].pid;
        if (pid > 0 && process_has_ended(pid))
            remove_endpoints(run->folder, pid);
    }
}

const struct host dotnet_host = {
    .name = ".NET",
    .id_scheme = DOTNET_ID_SCHEME,
    .accept_script = accept_script,
    .prepare_environment = dotnet_prepare_environment,
    .explain_run = dotnet_explain_run,
    .clean_up = clean_up,
    .name_keys = dotnet_name_keys,
};
