#include "cli/options/running.h"

#include <string.h>
#include <sys/wait.h>

#include "hosts/hosts.h"
#include "report/audit_text.h"

static const struct host *chosen_host(const struct arguments *arguments, const inlay_table *script)
{
    const struct host *usual = script ? host_of_script(script) : host_by_default();
    const struct host *host = cli_host(arguments, usual);
    if (script && dialect_is_stated(script) && host->dialect != usual->dialect)
        cli_usage_error(arguments, "the script is for %s, so leave out --host %s", usual->name, host->word);
    return host;
}

/* The text lasts as long as the process, like the requests that point to it. */
static const char *advice_on_other_hosts(void)
{
    static struct strings strings[1];
    const char *advice = NULL;
    for (const struct host *const *host = hosts; *host; host++)
        if (*host != host_by_default())
            advice =
                strings_format(strings, "%s%sfor %s, add --host %s", advice ? advice : "", advice ? "; " : "",
                               (*host)->known_as ? (*host)->known_as : (*host)->name, (*host)->word);
    return advice;
}

struct run_request cli_run_request(const struct arguments *arguments, const inlay_table *script)
{
    const struct host *host = chosen_host(arguments, script);
    const char *process = cli_value(arguments, "process");
    if (process && (!process[0] || strlen(process) > MAX_PROCESS_PATTERN))
        cli_usage_error(arguments, "--process takes a pattern of 1 to %d bytes", MAX_PROCESS_PATTERN);
    struct run_request request = {
        .host = host,
        .script = script,
        .options = {.repeatable = cli_has(arguments, "repeatable"),
                    .quiet = cli_has(arguments, "quiet"),
                    .ignores_profiles = cli_has(arguments, "no-profile"),
                    .sample_delay = cli_seconds(arguments, "after"),
                    .process = process},
        .program = arguments->program,
    };
    if (host == host_by_default() && !cli_has(arguments, "host") && !(script && dialect_is_stated(script)))
        request.other_hosts = advice_on_other_hosts();
    cli_take_host_options(arguments, host, &request.options);
    inlay_error error;
    if (script && host->accept_script && !host->accept_script(script, &request.options, &error))
        cli_die_of(&error);
    return request;
}

void cli_reject_run_options(const struct arguments *arguments)
{
    LOCAL_STRINGS(strings);
    static const struct option_spec options[] = {RUN_OPTIONS, {.name = "record"}, AFTER_OPTION, {0}};
    for (const struct option_spec *option = cli_expand_options(strings, options); option->name; option++)
        if (!arguments->program && cli_has(arguments, option->name))
            cli_usage_error(arguments, "--%s needs a program to run, after '--'", option->name);
}

void cli_run(struct run *run)
{
    LOCAL_STRINGS(strings);
    run_programs(run, 1);
    if (run->result.start_error)
        say("cannot run %s: %s", escaped(strings, run->request.program[0]),
            strerror(run->result.start_error));
    /* Whatever is missing from the journals would be taken for something that never happened. */
    if (run->started && !run->lacks_results)
        run->request.host->explain_run(run);
    if (run->started && run->lacks_results && !run->has_trouble)
        say_error("warning: the script still applied, but there is no summary of this run: ",
                  &run->why_lacking);
    if (run->has_lost_sampler)
        say("warning: the sampler was killed, so the CPU samples end early");
    audit_warn_of_missed_processes(&run->missed);
    if (run->has_trouble)
        say_error("", &run->trouble);
}

int cli_finish_run(struct run *run, int own_status)
{
    run_free(run);
    int status = run->result.status;
    if (WIFSIGNALED(status))
        cli_end_by_signal(WTERMSIG(status));
    return WEXITSTATUS(status) != 0 ? WEXITSTATUS(status) : run->has_trouble ? EXIT_TROUBLE : own_status;
}
