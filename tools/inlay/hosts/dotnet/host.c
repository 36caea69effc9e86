/* The stock .NET runtime, as a host. */
#include <glob.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/message.h"
#include "coreclr/terms.h"
#include "hosts/dotnet/environment.h"
#include "hosts/dotnet/listings.h"
#include "hosts/dotnet/name_keys.h"
#include "hosts/dotnet/owners.h"
#include "hosts/dotnet/reasons.h"
#include "hosts/dotnet/script.h"
#include "hosts/dotnet/symbols/source_lines.h"
#include "hosts/dotnet/warnings.h"
#include "hosts/hosts.h"
#include "run/processes.h"
#include "run/scratch.h"

/* The runtime keeps pipes for debuggers and a socket for diagnostics in TMPDIR. */
static void remove_endpoints(pid_t pid)
{
    LOCAL_STRINGS(strings);
    static const char *const prefixes[] = {"clr-debug-pipe", "dotnet-diagnostic"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        glob_t found;
        if (glob(strings_format(strings, "%s/%s-%d-*", scratch_usual_parent(), prefixes[i], pid), GLOB_NOSORT,
                 NULL, &found) != 0)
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
            remove_endpoints(pid);
    }
}

static const char *source_attribute(const char *assembly, uint32_t verdict)
{
    if (assembly_is_of_framework(assembly))
        return NULL;
    return verdict == INLAY_INLINE ? "[MethodImpl(MethodImplOptions.AggressiveInlining)]"
                                   : "[MethodImpl(MethodImplOptions.NoInlining)]";
}

const struct host dotnet_host = {
    .name = ".NET",
    .word = "dotnet",
    .id_schemes =
        (const char *const[]){DOTNET_ID_SCHEME, DOTNET_ASYNC_ID_SCHEME, DOTNET_FIRST_ID_SCHEME, NULL},
    .accept_script = dotnet_accept_script,
    .check_script = dotnet_check_script,
    .prepare_environment = dotnet_prepare_environment,
    .explain_run = dotnet_explain_run,
    .annotate = dotnet_add_source_lines,
    .clean_up = clean_up,
    .reasons = dotnet_reasons,
    .listing = dotnet_listing,
    .source_attribute = source_attribute,
    .root_owner = dotnet_root_owner,
    .name_keys = dotnet_name_keys,
};
