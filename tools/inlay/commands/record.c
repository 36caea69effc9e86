/* inlay record: run a program or a build, and write down what the compiler inlined. */
#include "cli/options/running.h"
#include "cli/recordings.h"

static int run_record(const struct arguments *arguments)
{
    struct output output = output_of(arguments);
    output_check(&output);
    struct run run = {.request = cli_run_request(arguments, NULL)};
    run.request.options.records = true;
    run.request.options.samples = cli_has(arguments, "sample");
    if (run.request.options.samples && !run.request.host->can_be_sampled)
        cli_usage_error(arguments, "--sample: a run of %s cannot be sampled%s", run.request.host->name,
                        host_sampling_limit(run.request.host));
    if (cli_has(arguments, "after") && !run.request.options.samples)
        cli_usage_error(arguments, "--after needs --sample");
    cli_run(&run);
    cli_save_recording(&run, &output, cli_has(arguments, "quiet"));
    return cli_finish_run(&run, EXIT_YES);
}

static const struct option_spec options[] = {
    OUTPUT_OPTION, {"sample", 0, NULL, "also sample CPU time, by method and by call, for 'inlay why'"},
    AFTER_OPTION,  RUN_OPTIONS,
    QUIET_OPTION,  {0},
};

const struct command record_command = {
    .name = "record",
    .synopsis = "-o OUT [OPTION]... -- COMMAND...",
    .summary = "run a program or a build, and record what is inlined",
    .description = "Runs COMMAND and writes a script of every method that is compiled in it or in\n"
                   "its child processes, with the calls that were inlined and those that were not.\n"
                   "The program keeps its own settings, streams, signals and exit status. If it\n"
                   "crashes, the script holds every method that was finished.",
    .examples = "inlay record -o app.xml -- ${program}",
    .options = options,
    .runs_program = true,
    .run = run_record,
};
