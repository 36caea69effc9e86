/* inlay record: run a .NET program and write down what its JIT inlined. */
#include "cli/rewrite.h"
#include "run/recording.h"

static int record(const struct arguments *arguments)
{
    const char *output = cli_value(arguments, "output");
    if (!output)
        cli_usage_error(arguments, "record needs -o OUT");
    output_check_path(output);

    struct run run = run_begin(arguments, (struct settings){.records = true});
    run_program(&run);
    recording_save(&run, output);
    return run_end(&run, EXIT_YES);
}

static const struct option_spec options[] = {
    {"output", 'o', "OUT", "where to write the script; XML unless it ends in .yaml or .inlay"},
    RUN_OPTIONS,
    {0},
};

const struct command record_command = {
    .name = "record",
    .synopsis = "-o OUT [OPTION]... -- COMMAND...",
    .summary = "run a .NET program and record what its JIT inlines",
    .description = "Runs COMMAND and writes a script of every method that .NET 8, 9 or 10 compiles in\n"
                   "it, with the calls that were inlined and those that were not. The program keeps\n"
                   "its own settings, streams, signals and exit status. If it crashes, the script\n"
                   "holds every method that was finished.\n"
                   "\n"
                   "With tiering, what is optimised depends on timing. For a script that replays\n"
                   "exactly, add --repeatable. Child processes are recorded too, but not the SDK's\n"
                   "tools under 'dotnet run'.",
    .examples = "inlay record -o app.xml -- dotnet app.dll\n"
                "inlay record --repeatable -o app.xml -- dotnet run -c Release",
    .options = options,
    .runs_program = true,
    .run = record,
};
