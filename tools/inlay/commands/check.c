/* inlay check: list what is wrong with a script, and what a replay will not follow. */
#include "analysis/dead_entries.h"
#include "cli/scripts.h"
#include "dialects/dialect.h"
#include "model/names/names.h"
#include "report/call_path.h"

enum { BRIEF_NOTES = 10 };

/* Takes the table over. Returns the number of notes, printed or not. */
static size_t print_notes(const char *path, inlay_table *table, size_t max_notes)
{
    LOCAL_STRINGS(strings);
    inlay_engine *engine = NULL;
    inlay_error error;
    cli_must(inlay_open_table(&engine, table, NULL, &error), &error);
    struct method_index script = {.table = table};
    struct dead_entries dead = dead_entries_find(engine);
    for (size_t i = 0; i < dead.count && i < max_notes; i++)
        fprintf(stderr, "%s: note: %s %s\n", escaped(strings, path),
                node_path_label(strings, &script, dead.items[i].node), dead.items[i].cause);
    if (dead.count > max_notes)
        fprintf(stderr, "%s: note: and %zu more; --verbose lists them\n", escaped(strings, path),
                dead.count - max_notes);
    bool lacks_inlines = cli_note_missing_inlines(table, path);

    free(dead.items);
    method_index_free(&script);
    inlay_close(engine);
    return dead.count + lacks_inlines;
}

static void report_problem(void *problems, const inlay_error *problem)
{
    say_error("", problem);
    ++*(size_t *)problems;
}

static int run_check(const struct arguments *arguments)
{
    LOCAL_STRINGS(strings);
    const char *path = arguments->operands[0];
    size_t problems = 0, notes = 0;
    inlay_options options = cli_options();
    options.flags |= INLAY_LENIENT; /* to go on past the first error */
    options.warn = report_problem;
    options.user = &problems;

    inlay_table *table = NULL;
    inlay_error error;
    inlay_status status = cli_try_load(&table, path, &options, &error);
    if (status == INLAY_ERROR_FORMAT || status == INLAY_ERROR_LIMIT)
        report_problem(&problems, &error);
    else
        cli_must(status, &error);

    if (table && dialect_of(table)->check_script)
        dialect_of(table)->check_script(table,
                                        &(struct script_faults){report_problem, &problems, method_label});
    if (table)
        notes =
            print_notes(cli_input_name(path), table, cli_has(arguments, "verbose") ? SIZE_MAX : BRIEF_NOTES);
    printf("%s: %s, %s\n", escaped(strings, cli_input_name(path)), counted(strings, problems, "problem"),
           counted(strings, notes, "note"));
    return problems ? EXIT_NO : EXIT_YES;
}

const struct command check_command = {
    .name = "check",
    .synopsis = "SCRIPT [--verbose]",
    .summary = "list a script's errors and warnings",
    .description = "List a script's errors and warnings on standard error, each with its place, and\n"
                   "print their number. It goes on past a damaged record. The exit status is 1 if\n"
                   "there are any, and 2 if the file cannot be read.\n"
                   "\n"
                   "Notes mention what replay will not follow: an inline with no identity or inside\n"
                   "a failure, and a duplicate that disagrees with the one that wins. An untouched\n"
                   "recording can have notes, so they leave the exit status alone.",
    .examples = "inlay check app.yaml",
    .options =
        (const struct option_spec[]){
            {"verbose", 'v', NULL, "list every note, not only the first 10"},
            {0},
        },
    .min_operands = 1,
    .max_operands = 1,
    .run = run_check,
};
