#include "cli/running.h"

#include <string.h>
#include <sys/wait.h>

#include "base/memory.h"
#include "hosts/hosts.h"
#include "report/audit_text.h"

static const struct host *chosen_host(const struct arguments *arguments, const struct host *usual,
                                      const inlay_table *script)
{
    LOCAL_STRINGS(strings);
    static const char *const dotnet_options[] = {"repeatable", "process", "preload", "no-profile", "sample"};
    const char *word = cli_value(arguments, "host");
    const struct host *host = word ? host_named(word) : usual;
    if (!host)
        cli_usage_error(arguments, "--host takes dotnet, llvm or own, not '%s'", escaped(strings, word));
    if (script && usual != &unknown_host && host != usual)
        cli_usage_error(arguments, "the script is for %s, so leave out --host %s", usual->name, host->word);
    for (size_t i = 0; host->embeds_library && i < COUNT_OF(dotnet_options); i++)
        if (cli_has(arguments, dotnet_options[i]))
            cli_usage_error(arguments, "--%s is only for .NET", dotnet_options[i]);
    return host;
}

struct run_request cli_run_request(const struct arguments *arguments, const struct host *host,
                                   const inlay_table *script)
{
    host = chosen_host(arguments, host, script);
    const char *process = cli_value(arguments, "process");
    if (process && (!process[0] || strlen(process) > MAX_PROCESS_PATTERN))
        cli_usage_error(arguments, "--process takes a pattern of 1 to %d bytes", MAX_PROCESS_PATTERN);
    struct run_request request = {
        .host = host,
        .script = script,
        .options = {.repeatable = cli_has(arguments, "repeatable"),
                    .preload = cli_has(arguments, "preload"),
                    .quiet = cli_has(arguments, "quiet"),
                    .ignores_profiles = cli_has(arguments, "no-profile"),
                    .process = process},
        .program = arguments->program,
    };
    inlay_error error;
    if (script && host->accept_script && !host->accept_script(script, &request.options, &error))
        cli_die_of(&error);
    return request;
}

void cli_reject_run_options(const struct arguments *arguments)
{
    static const struct option_spec options[] = {RUN_OPTIONS, {.name = "record"}};
    for (size_t i = 0; !arguments->program && i < COUNT_OF(options); i++)
        if (cli_has(arguments, options[i].name))
            cli_usage_error(arguments, "--%s needs a program to run, after '--'", options[i].name);
}

void cli_run(struct run *run)
{
    LOCAL_STRINGS(strings);
    run_programs(run, 1);
    if (run->ending.start_error)
        say("cannot run %s: %s", escaped(strings, run->request.program[0]),
            strerror(run->ending.start_error));
    /* Whatever is missing from the journals would be taken for something that never happened. */
    if (run->started && !run->lacks_results)
        run->request.host->explain_run(run);
    if (run->started && run->lacks_results && !run->has_trouble)
        say_error("warning: the script still applied, but there is no summary of this run: ",
                  &run->why_lacking);
    audit_warn_of_missed_processes(&run->missed);
    if (run->has_trouble)
        say_error("", &run->trouble);
}

int cli_finish_run(struct run *run, int own_status)
{
    run_free(run);
    int status = run->ending.status;
    if (WIFSIGNALED(status))
        cli_end_by_signal(WTERMSIG(status));
    return WEXITSTATUS(status) != 0 ? WEXITSTATUS(status) : run->has_trouble ? EXIT_TROUBLE : own_status;
}
