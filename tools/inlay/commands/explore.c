/* inlay explore: write a page on which to explore a recording in a browser. */
#include <string.h>

#include "cli/filter_options.h"
#include "cli/forms.h"
#include "cli/output.h"
#include "cli/subject.h"
#include "hosts/hosts.h"
#include "model/tree.h"
#include "report/page/page.h"

/* The page is for sharing, so it names a script without its folder. */
static const char *title_of(const char *path)
{
    return basename(cli_input_name(path));
}

/* The caller frees the path. */
static char *page_path(const struct arguments *arguments)
{
    const char *given = cli_value(arguments, "output");
    const char *script = arguments->operand_count ? arguments->operands[0] : cli_value(arguments, "record");
    inlay_format format;
    if (given && form_of_path(given, &format))
        cli_usage_error(arguments, "-o names the page, but '%s' has the ending of a script; use .html",
                        escaped(given));
    if (given)
        return text_format("%s", given);
    if (!script || cli_is_standard_stream(script))
        return text_format("inlay.html");
    size_t stem = path_stem_length(script);
    if (strcmp(script + stem, ".html") == 0)
        cli_usage_error(arguments, "the page would replace '%s'; name another file with -o", escaped(script));
    return text_format("%.*s.html", (int)stem, script);
}

struct request {
    const struct arguments *arguments;
    const struct subject *subject;
    const struct output *output;
};

/* Takes the forest over. */
static int save_page(const struct request *request, struct page_forest forest)
{
    const struct arguments *arguments = request->arguments;
    char *title = arguments->program ? shell_words(arguments->program)
                                     : text_format("%s", title_of(arguments->operands[0]));
    char *filters = cli_spell_filters(arguments);
    const struct host *host = host_of_script(request->subject->table);
    struct page page = {
        .title = title,
        .program = request->subject->program,
        .host = tree_is_for_dotnet(request->subject->table) ? NULL
                : host->embeds_library                      ? host->word
                                                            : own_host.word,
        .filters = filters,
        .forest = &forest,
        .reasons = host->reasons(),
        .includes_source = cli_has(arguments, "source"),
    };
    int status = EXIT_YES;
    inlay_error error;
    if (cli_selected_nothing(arguments, &(struct selection){.roots = forest.count > 0})) {
        status = EXIT_NO;
    } else if (!output_try_write(request->output, page_write, &page, &error)) {
        say_error("", &error);
        status = EXIT_TROUBLE;
    } else if (!cli_is_standard_stream(request->output->path)) {
        say("wrote %s; open it in a browser", escaped(request->output->path));
    }
    free(filters);
    free(title);
    forest_free(&forest);
    return status;
}

static int explore_script(const struct request *request, const struct filter *filter)
{
    struct method_index script = {.table = request->subject->table};
    struct selection selection;
    int status = EXIT_NO;
    if (filter_select(filter, &script, 1, &selection)) {
        status = save_page(request, forest_of_selection(&script, &selection));
        selection_free(&selection);
    }
    method_index_free(&script);
    return status;
}

static int explore_difference(const struct request *request, const struct filter *filter,
                              const inlay_table *old)
{
    const inlay_table *new = request->subject->table;
    struct difference difference;
    if (!difference_make_filtered(&difference, old, new, host_of_pair(old, new)->name_keys, filter))
        return EXIT_NO;
    difference.names[OLD] = title_of(cli_value(request->arguments, "diff"));
    int status = save_page(request, forest_of_difference(&difference));
    difference_free(&difference);
    return status;
}

static inlay_table *load_old(const struct arguments *arguments)
{
    const char *path = cli_value(arguments, "diff");
    if (path && cli_is_standard_stream(path) && arguments->operand_count &&
        cli_is_standard_stream(arguments->operands[0]))
        cli_usage_error(arguments, "only one of the scripts can be standard input");
    return path ? cli_load(arguments, path) : NULL;
}

static int run_explore(const struct arguments *arguments)
{
    /* Whatever can be wrong with the arguments is found before a program is run. */
    char *path = page_path(arguments);
    struct output output = {.path = path};
    output_check(&output);
    struct filter filter = cli_filter(arguments);
    inlay_table *old = load_old(arguments);

    struct subject subject;
    subject_open(&subject, arguments, cli_is_standard_stream(path));
    struct request request = {arguments, &subject, &output};
    int status = EXIT_TROUBLE;
    if (subject.table)
        status = old ? explore_difference(&request, &filter, old) : explore_script(&request, &filter);
    inlay_table_free(old);
    cli_filter_free(&filter);
    free(path);
    return subject_close(&subject, status);
}

const struct command explore_command = {
    .name = "explore",
    .synopsis = "[OPTION]... (SCRIPT | -- COMMAND...)",
    .summary = "write a page on which to explore a recording in a browser",
    .description = "Runs COMMAND and samples its CPU time, or reads a script, and writes one HTML\n"
                   "file that works offline. It opens on the list of 'inlay why', draws each method's\n"
                   "inline tree, explains each call, and turns the calls that you mark into an\n"
                   "'inlay try' command. explore.md describes it.\n"
                   "\n"
                   "The page of app.xml is app.html, and that of a program is inlay.html. It holds\n"
                   "the names of methods, the paths of source files and COMMAND. It holds source text\n"
                   "only with --source.\n"
                   "\n" FILTER_HELP NO_MATCH_HELP,
    .examples = "inlay explore --source -- dotnet app.dll\n"
                "inlay explore app.xml --assembly App -o report.html\n"
                "inlay explore after.xml --diff before.xml --final",
    .options =
        (const struct option_spec[]){
            {"output", 'o', "OUT", "the page to write"},
            {"diff", 0, "OLD", "also show the inlines gained and lost since this script"},
            {"source", 0, NULL, "include the lines of source text around each call"},
            FILTER_OPTIONS,
            SUBJECT_OPTIONS,
            {0},
        },
    .max_operands = 1,
    .runs_program = true,
    .program_is_optional = true,
    .run = run_explore,
};
