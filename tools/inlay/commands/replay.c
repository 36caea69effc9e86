/* inlay replay: run a .NET program and make its JIT inline as a script says. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "cli/rewrite.h"
#include "cli/rule_options.h"
#include "hosts/dotnet/warnings.h"
#include "model/tree.h"
#include "report/audit_text.h"
#include "run/recording.h"

static inlay_fallback fallback_option(const struct arguments *arguments, const char *name)
{
    const char *word = cli_value(arguments, name);
    if (!word)
        return INLAY_FALLBACK_UNSTATED;
    for (inlay_fallback fallback = INLAY_FALLBACK_NOINLINE; fallback <= INLAY_FALLBACK_INLINE; fallback++)
        if (strcmp(word, inlay_fallback_text(fallback)) == 0)
            return fallback;
    cli_usage_error(arguments, "--%s takes noinline, jit or inline, not '%s'", name, cli_escaped(word));
}

static inlay_table *load_script(const struct arguments *arguments)
{
    inlay_options options = cli_options(arguments);
    options.id_scheme = DOTNET_ID_SCHEME;
    inlay_table *script = NULL;
    inlay_error error;
    cli_must(cli_try_load(&script, arguments->operands[0], &options, &error), &error);
    return script;
}

/* What stands in for a script when there is none. */
static inlay_builder *leave_all_to_jit(void)
{
    const inlay_entry fallbacks = {.unlisted_methods = INLAY_FALLBACK_HOST};
    inlay_builder *builder = NULL;
    inlay_error error;
    cli_must(inlay_builder_new(&builder, &error), &error);
    cli_must(inlay_builder_set(builder, INLAY_SCRIPT, &fallbacks, &error), &error);
    return builder;
}

/* The options' rules follow the script's own, and so win. */
static inlay_table *script_with_rules(const struct arguments *arguments)
{
    size_t count = 0;
    inlay_rule *rules = selection_rules(arguments, &count);
    inlay_table *script = arguments->operand_count ? load_script(arguments) : NULL;
    if (!script && !count && !cli_has(arguments, "strict") && !cli_has(arguments, "unlisted-methods"))
        cli_usage_error(arguments, "replay needs a script, --inline, --noinline or --unlisted-methods");
    if (!script && cli_has(arguments, "unlisted-calls"))
        cli_usage_error(arguments, "--unlisted-calls needs a script; without one, use --unlisted-methods");

    if (!script || count) {
        inlay_builder *builder = script ? tree_copy_header(script) : leave_all_to_jit();
        if (script)
            recording_move_methods(builder, script);
        inlay_error error;
        for (size_t i = 0; i < count; i++)
            cli_must(inlay_builder_rule(builder, &rules[i], &error), &error);
        script = tree_finish(builder);
    }
    free(rules);
    return script;
}

/* The mode is the only thing that a script can set in the program's environment. */
static bool is_repeatable(const inlay_table *script)
{
    const char *mode = inlay_node_value(script, INLAY_SCRIPT, KEY_MODE);
    if (mode && strcmp(mode, MODE_REPEATABLE) != 0 && strcmp(mode, MODE_DEFAULT) != 0)
        cli_die("the script's " KEY_MODE " is '%s', and must be " MODE_REPEATABLE " or " MODE_DEFAULT,
                cli_escaped(mode));
    return mode && strcmp(mode, MODE_REPEATABLE) == 0;
}

/* That model needs facts that the JIT keeps to itself. */
static void warn_of_legacy(const inlay_table *script)
{
    uint32_t nodes = inlay_table_sizes(script).nodes;
    for (inlay_node node = INLAY_SCRIPT; node < nodes; node++) {
        inlay_entry entry = inlay_node_entry(script, node);
        if (entry.unlisted_calls == INLAY_FALLBACK_LEGACY ||
            entry.unlisted_methods == INLAY_FALLBACK_LEGACY) {
            cli_say("warning: on .NET the fallback 'legacy' leaves the choice to the JIT, as 'jit' does");
            return;
        }
    }
}

/* Every process maps this one image, so none parses the script, and all number its nodes as we do. */
static inlay_engine *publish_script(const struct run *run, inlay_table *script)
{
    char *path = cli_format("%s/" SCRIPT_FILE, run->folder);
    inlay_engine *engine = NULL;
    inlay_error error;
    /* Not inlay_table_save, which would wait for the disk. */
    FILE *file = fopen(path, "we");
    if (file)
        cli_must(inlay_table_write(script, file, path, INLAY_FORMAT_IMAGE, NULL, &error), &error);
    if (!file || fclose(file) != 0)
        cli_die("cannot write %s: %s", cli_escaped(path), strerror(errno));
    cli_must(inlay_open_table(&engine, script, NULL, &error), &error);
    free(path);
    return engine;
}

static bool missed_everything(const struct audit *audit, const inlay_table *script)
{
    if (audit->listed_methods)
        return !audit->matched_methods;
    return inlay_table_sizes(script).rules && !audit->ruled_calls;
}

/* Gives whether the run was as the script says. */
static bool report(const struct run *run, inlay_engine *engine, const inlay_table *script)
{
    warn_of_other_versions(&run->journals, inlay_node_value(script, INLAY_SCRIPT, KEY_VERSION), "the script");
    struct audit audit = audit_journals(&run->journals, engine, run->settings.verbose);
    if (!cli_has(run->arguments, "quiet"))
        summary_print(&audit, script, run->settings.verbose);
    summary_warn_of_misses(&audit, script);

    bool verifies = cli_has(run->arguments, "verify");
    if (verifies && audit.differing_methods)
        cli_say("--verify: the tree of %zu method%s differs from the script's",
                COUNTED(audit.differing_methods));
    bool same = !audit.differing_methods && !audit.first_renumbered && !missed_everything(&audit, script);
    audit_free(&audit);
    return same;
}

static int replay(const struct arguments *arguments)
{
    const char *output = cli_value(arguments, "record");
    if (output)
        output_check_path(output);
    struct settings settings = {
        .replays = true,
        .records = output != NULL,
        .strict = cli_has(arguments, "strict"),
        .verbose = cli_has(arguments, "verbose"),
        .unlisted_methods = fallback_option(arguments, "unlisted-methods"),
        .unlisted_calls = fallback_option(arguments, "unlisted-calls"),
    };
    inlay_table *script = script_with_rules(arguments);
    settings.repeatable = is_repeatable(script);
    warn_of_legacy(script);

    struct run run = run_begin(arguments, settings);
    inlay_engine *engine = publish_script(&run, script);
    run_program(&run);
    bool same = run.hooked && report(&run, engine, script);
    inlay_close(engine);
    if (output)
        recording_save(&run, output);
    return run_end(&run, cli_has(arguments, "verify") && !same ? EXIT_NO : EXIT_YES);
}

static const struct option_spec options[] = {
    SELECTION_OPTIONS,
    {"unlisted-methods", 0, "FALLBACK", "for methods that the script lacks: noinline, jit or inline"},
    {"unlisted-calls", 0, "FALLBACK", "the same for calls that a listed method lacks"},
    {"strict", 0, NULL, "inline nothing that is not listed, whatever the script says"},
    {"record", 0, "OUT", "also record what was really inlined"},
    {"verify", 0, NULL, "exit 1 if a compiled method's tree differs from the script's"},
    {"verbose", 'v', NULL, "list what the summary counts"},
    RUN_OPTIONS,
    LENIENT_OPTION,
    {0},
};

const struct command replay_command = {
    .name = "replay",
    .synopsis = "[SCRIPT] [OPTION]... -- COMMAND...",
    .summary = "run a .NET program and make its JIT inline as a script says",
    .description = "Runs COMMAND, forcing the inlines that SCRIPT lists and vetoing its failed calls,\n"
                   "on .NET 8, 9 or 10. A script recorded with --repeatable is replayed that way.\n"
                   "Afterwards it says, on standard error, what was honoured, refused, never reached\n"
                   "and unlisted. The program keeps its streams, signals and exit status.\n"
                   "\n"
                   "--inline and --noinline are rules: they come before the script, at any depth.\n"
                   "With no script, every other call is the JIT's choice.\n"
                   "\n" SELECTION_HELP,
    .examples = "inlay replay app.xml -- dotnet app.dll\n"
                "inlay replay --noinline 'Cart:Total' -- dotnet app.dll\n"
                "inlay replay app.xml --verify --record again.xml -- dotnet app.dll",
    .options = options,
    .max_operands = 1,
    .runs_program = true,
    .run = replay,
};
