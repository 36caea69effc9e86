/* inlay replay: run a program or a build, and make the compiler inline as a script says. */
#include <strings.h>

#include "cli/options/rule_options.h"
#include "cli/options/running.h"
#include "cli/recordings.h"
#include "cli/scripts.h"
#include "report/audit_text.h"
#include "run/audit/itemised_rules.h"

static inlay_fallback fallback_option(const struct arguments *arguments, const char *name)
{
    LOCAL_STRINGS(strings);
    const char *word = cli_value(arguments, name);
    if (!word)
        return INLAY_FALLBACK_UNSTATED;
    for (inlay_fallback fallback = INLAY_FALLBACK_NOINLINE; fallback <= INLAY_FALLBACK_INLINE; fallback++)
        if (strcasecmp(word, inlay_fallback_text(fallback)) == 0)
            return fallback;
    cli_usage_error(arguments, "--%s takes noinline, jit or inline, not '%s'", name, escaped(strings, word));
}

static inlay_table *script_of(const struct arguments *arguments)
{
    bool has_rules = cli_has(arguments, "inline") || cli_has(arguments, "noinline");
    bool has_fallback = cli_has(arguments, "strict") || cli_has(arguments, "unlisted-methods");
    if (!arguments->operand_count && !has_rules && !has_fallback)
        cli_usage_error(arguments, "replay needs a script, --inline, --noinline or --unlisted-methods");
    if (!arguments->operand_count && cli_has(arguments, "unlisted-calls"))
        cli_usage_error(arguments, "--unlisted-calls needs a script; without one, use --unlisted-methods");
    return cli_script_with_rules(arguments, false);
}

/* The script to run in place of one whose rules have lists, or NULL. */
static inlay_table *itemised(const inlay_table *script)
{
    if (!rules_have_lists(script))
        return NULL;
    inlay_error error;
    inlay_table *table = rules_itemise(script, &error);
    if (!table)
        cli_die_of(&error);
    return table;
}

static void report(const struct arguments *arguments, const struct run *run, const inlay_table *script,
                   const struct replay_verdict *verdict)
{
    if (verdict->faults & REPLAY_NO_RESULTS)
        return;
    const struct audit *audit = &run->audit;
    audit_print_findings(audit);
    if (run_has_full_journals(run))
        say("the script was replayed to the end, but the summary covers only the start of this long run; "
            "with --verify it has no limit");
    if (!cli_has(arguments, "quiet"))
        audit_print_counts(run, script, run->request.options.verbose);
    audit_warn_of_misses(verdict, audit, script, run->request.options.verbose);
    if (cli_has(arguments, "verify"))
        audit_explain_verdict(verdict, run->request.host->dialect);
}

static int run_replay(const struct arguments *arguments)
{
    bool records = cli_has(arguments, "record");
    struct output output = records ? output_named(cli_value(arguments, "record")) : (struct output){0};
    if (records)
        output_check(&output);
    inlay_table *script = script_of(arguments);
    inlay_table *with_items = itemised(script);

    struct run run = {.request = cli_run_request(arguments, with_items ? with_items : script)};
    struct run_options *options = &run.request.options;
    options->records = records;
    options->audits = options->must_start = true;
    options->strict = cli_has(arguments, "strict");
    options->verbose = cli_has(arguments, "verbose");
    options->limits_journals = !records && !options->verbose && !cli_has(arguments, "verify");
    options->unlisted_methods = fallback_option(arguments, "unlisted-methods");
    options->unlisted_calls = fallback_option(arguments, "unlisted-calls");

    cli_run(&run);
    if (with_items && run.audited_script)
        rules_gather_items(&run.audit, script);
    struct replay_verdict verdict = replay_judge(&run, script);
    report(arguments, &run, script, &verdict);
    inlay_table_free(with_items);
    inlay_table_free(script);
    if (records)
        cli_save_recording(&run, &output, cli_has(arguments, "quiet"));
    return cli_finish_run(&run, cli_has(arguments, "verify") && verdict.faults ? EXIT_NO : EXIT_YES);
}

static const struct option_spec options[] = {
    RULE_OPTIONS,
    {"unlisted-methods", 0, "FALLBACK", "for methods that the script lacks: noinline, jit or inline"},
    {"unlisted-calls", 0, "FALLBACK", "the same for calls that a listed method lacks"},
    {"strict", 0, NULL, "inline nothing that is not listed, whatever the script says"},
    {"record", 0, "OUT", "also record what was really inlined"},
    {"verify", 0, NULL, "exit 1 if a tree differs from the script's, or nothing was tested"},
    {"verbose", 'v', NULL, "list what the summary counts"},
    RUN_OPTIONS,
    QUIET_OPTION,
    LENIENT_OPTION,
    {0},
};

const struct command replay_command = {
    .name = "replay",
    .synopsis = "[SCRIPT] [OPTION]... -- COMMAND...",
    .summary = "run a program or a build, and inline as a script says",
    .description = "Runs COMMAND, forcing the inlines that SCRIPT lists and vetoing its failed calls.\n"
                   "A script that was recorded with --host steers that compiler.\n"
                   "Afterwards it says, on standard error, what was honoured, refused, never reached\n"
                   "and unlisted. The program keeps its streams, signals and exit status.\n"
                   "\n"
                   "--inline and --noinline are rules: they come before the script, at any depth.\n"
                   "With no script, every other call is the compiler's choice. With one, each listed\n"
                   "inline is forced, which exempts forced calls below it from the compiler's\n"
                   "budget, so a rule can inline more with a script than without.\n"
                   "\n"
                   "--verify checks that the forces worked. It also fails if none of the program's\n"
                   "own listed methods was optimised, or if a rule or an item of its list matched no\n"
                   "call. To test that a call is inlined without a force, use 'inlay expect'.\n"
                   "\n" RULE_HELP,
    .examples = "inlay replay app.xml -- ${program}\n"
                "inlay replay --noinline 'Cart:Total' -- ${program}\n"
                "inlay replay app.xml --verify --record again.xml -- ${program}",
    .options = options,
    .max_operands = 1,
    .runs_program = true,
    .run = run_replay,
};
