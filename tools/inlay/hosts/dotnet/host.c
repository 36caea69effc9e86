/* The stock .NET runtime, as a host. */
#include <glob.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/message.h"
#include "hosts/dotnet/allocation.h"
#include "hosts/dotnet/benchmarks/benchmark.h"
#include "hosts/dotnet/environment.h"
#include "hosts/dotnet/help.h"
#include "hosts/dotnet/listings.h"
#include "hosts/dotnet/sampling/recorded_samples.h"
#include "hosts/dotnet/script.h"
#include "hosts/dotnet/symbols/declarations.h"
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
    dotnet_adopt_kept_builds(run);
    for (size_t i = 0; i < run->journals.count; i++) {
        pid_t pid = run->journals.processes[i].pid;
        if (pid > 0 && process_has_ended(pid))
            remove_endpoints(pid);
    }
}

static void annotate(struct recording *recording)
{
    struct recording_pdbs pdbs = recording_pdbs_open(recording);
    dotnet_add_samples(recording, &pdbs);
    dotnet_add_source_lines(recording, &pdbs);
    recording_pdbs_close(&pdbs);
    dotnet_add_declarations(recording);
}

static bool is_launcher(char *const *words, const char *program)
{
    return strcmp(basename(words[0]), "dotnet") == 0 && words[1] &&
           (strcmp(basename(words[1]), program) == 0 || strcmp(words[1], "run") == 0 ||
            strcmp(words[1], "test") == 0);
}

const struct host dotnet_host = {
    .name = ".NET",
    .word = "dotnet",
    .dialect = &dotnet_dialect,
#ifdef __x86_64__
    .can_be_sampled = true,
#else
    .sampling_limit = " on this processor, only on x64",
#endif
    .can_be_timed = true,
    .can_be_snapshot = true,
    .knows_own_methods = true,
    .options =
        {
            {"repeatable", NULL,
             "turn off tiering and ReadyToRun, so that every method is optimised once; production can inline "
             "differently"},
            {"process", "PATTERN", "hook only the programs whose name or path matches"},
            {"preload", NULL, "load by LD_PRELOAD, for a program that turns diagnostics off"},
            {"no-profile", NULL,
             "neither record the profiles that the JIT is given nor replay those of a script"},
        },
    .help = dotnet_help,
    .example_program = "dotnet app.dll",
    .is_launcher = is_launcher,
    .accept_script = dotnet_accept_script,
    .prepare_environment = dotnet_prepare_environment,
    .explain_run = dotnet_explain_run,
    .annotate = annotate,
    .count_allocation = dotnet_count_allocation,
    .leave_out_tools = dotnet_leave_out_tools,
    .read_benchmark = dotnet_read_benchmark,
    .clean_up = clean_up,
    .listing = dotnet_listing,
};
