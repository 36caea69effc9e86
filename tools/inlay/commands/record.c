/* inlay record: run a .NET program and write down what its JIT inlined. */
#include "cli/recordings.h"
#include "cli/running.h"
#include "hosts/hosts.h"

static int run_record(const struct arguments *arguments)
{
    struct output output = output_of(arguments);
    output_check(&output);
    struct run run = {.request = cli_run_request(arguments, &dotnet_host, NULL)};
    run.request.options.records = true;
    run.request.options.samples = cli_has(arguments, "sample");
    cli_run(&run);
    cli_save_recording(&run, &output, cli_has(arguments, "quiet"));
    return cli_finish_run(&run, EXIT_YES);
}

static const struct option_spec options[] = {
    OUTPUT_OPTION, {"sample", 0, NULL, "also sample CPU time, by method and by call, for 'inlay why'"},
    RUN_OPTIONS,   QUIET_OPTION,
    {0},
};

const struct command record_command = {
    .name = "record",
    .synopsis = "-o OUT [OPTION]... -- COMMAND...",
    .summary = "run a .NET program or a clang build, and record what is inlined",
    .description = "Runs COMMAND and writes a script of every method that .NET 8, 9 or 10 compiles in\n"
                   "it, with the calls that were inlined and those that were not. The program keeps\n"
                   "its own settings, streams, signals and exit status. If it crashes, the script\n"
                   "holds every method that was finished.\n"
                   "\n"
                   "The script also keeps the profile that each optimised method was given, and the\n"
                   "runtime's settings that change inlining, so that a replay gets the same code.\n"
                   "Child processes are recorded too, but not the SDK's tools under 'dotnet run'.\n"
                   "\n"
                   "With --host llvm it records every clang 19 that COMMAND runs, and with --host own\n"
                   "a compiler that embeds libinlay.",
    .examples = "inlay record -o app.xml -- dotnet app.dll\n"
                "inlay record -o app.xml -- dotnet run -c Release\n"
                "inlay record --host llvm -o app.xml -- make -B CC=clang-19",
    .options = options,
    .runs_program = true,
    .run = run_record,
};
