#include "commands/try_sides.h"

#include <string.h>

#include "base/memory.h"

/* It has room for `count` words before its NULL. */
static char **new_list(struct try_sides *sides, size_t count)
{
    char **list = memory_zeroed(count + 1, sizeof *list);
    strings_keep(&sides->lists, (char *)list);
    return list;
}

/* Runs a line with the shell, whose "$@" is `words`. Those may be NULL. */
static char **shell_command(struct try_sides *sides, const char *line, char *const *words)
{
    const char *const start[] = {"/bin/sh", "-c", line, "sh"};
    size_t count = 0;
    while (words && words[count])
        count++;
    char **list = new_list(sides, COUNT_OF(start) + count);
    memcpy(list, start, sizeof start);
    if (count)
        memcpy(list + COUNT_OF(start), words, count * sizeof *words);
    return list;
}

static char **command_of_option(struct try_sides *sides, const struct arguments *arguments, const char *name)
{
    const char *line = cli_value(arguments, name);
    if (line && !line[strspn(line, " \t\n")])
        cli_usage_error(arguments, "--%s needs a command", name);
    return line ? shell_command(sides, line, NULL) : NULL;
}

void try_sides_read(struct try_sides *sides, const struct arguments *arguments)
{
    sides->has_rules =
        arguments->operand_count || cli_has(arguments, "inline") || cli_has(arguments, "noinline");
    sides->old_program = command_of_option(sides, arguments, "against");
    sides->timed_program = command_of_option(sides, arguments, "run");
    if (!sides->has_rules && !sides->old_program)
        cli_usage_error(arguments, "try needs a script, --inline or --noinline, or else --against");
    if (!sides->has_rules && cli_has(arguments, "output"))
        cli_usage_error(arguments, "-o saves a script or rules, and --against alone has neither");
}

/* The program that --run starts is searched too, since it need not be below the current folder. */
static void choose_places(struct try_sides *sides, const struct arguments *arguments)
{
    const char **places = (const char **)new_list(sides, arguments->option_count + 2);
    size_t count = 0;
    for (size_t i = 0; i < arguments->option_count; i++)
        if (strcmp(arguments->options[i].name, "built") == 0)
            places[count++] = arguments->options[i].value;
    sides->files = (struct built_files){
        .places = places, .has_named_places = count > 0, .keeps_copies = sides->timed_program != NULL};
    if (count)
        return;
    places[0] = ".";
    const char *line = cli_value(arguments, "run");
    const char *program =
        line ? strings_format(&sides->lists, "%.*s", (int)strcspn(line, " \t\n"), line) : "";
    if (strchr(program, '/'))
        places[1] = program;
}

static void check_options_of_build(const struct try_sides *sides, const struct arguments *arguments)
{
    static const char *const of_timing[] = {"metric", "higher-is-better", "runs", "time"};
    for (size_t i = 0; i < COUNT_OF(of_timing); i++)
        if (!sides->timed_program && cli_has(arguments, of_timing[i]))
            cli_usage_error(arguments, "--%s needs --run, with a command that runs what was built",
                            of_timing[i]);
    if (cli_has(arguments, "together"))
        cli_usage_error(arguments, "both builds write the same files, so they cannot run --together");
}

void try_sides_apply(struct try_sides *sides, const struct arguments *arguments, struct stopwatch *stopwatch,
                     const inlay_table *baseline)
{
    const struct host *host = stopwatch->request.host;
    const char *of_build = sides->timed_program ? "run" : cli_has(arguments, "built") ? "built" : NULL;
    if (of_build && host->can_be_timed)
        cli_usage_error(arguments, "--%s is for a build, but %s compiles while the program runs%s%s",
                        of_build, host->name, stopwatch->request.other_hosts ? "; " : "",
                        stopwatch->request.other_hosts ? stopwatch->request.other_hosts : "");
    if (cli_has(arguments, "asm") && !host->listing)
        cli_usage_error(arguments, "--asm: %s gives no disassembly", host->name);
    sides->builds = of_build || (!host->can_be_timed && !cli_has(arguments, "metric"));
    if (sides->builds) {
        check_options_of_build(sides, arguments);
        choose_places(sides, arguments);
    }
    if (!sides->old_program)
        return;
    stopwatch->rivals = (struct rivals){.baseline = baseline,
                                        .old_program = sides->old_program,
                                        .new_harness = stopwatch->harness,
                                        .needs_no_hook = !sides->has_rules};
    /* Both sides then pay for starting a shell. */
    stopwatch->request.program = shell_command(sides, "exec \"$@\"", arguments->program);
}

void try_sides_free(struct try_sides *sides)
{
    built_files_free(&sides->files);
    strings_free(&sides->lists);
}
