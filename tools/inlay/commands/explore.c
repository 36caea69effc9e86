/* inlay explore: write a page on which to explore a recording in a browser. */
#include <errno.h>
#include <fnmatch.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "cli/forms.h"
#include "cli/options/filter_options.h"
#include "cli/output.h"
#include "cli/page_parts.h"
#include "cli/page_words.h"
#include "cli/recordings.h"
#include "commands/why_check.h"
#include "hosts/hosts.h"
#include "report/page/page.h"

/* As many as `why --check` measures. */
enum { CHECKED_FINDINGS = 3 };

static bool is_same_file(const char *first, const char *second)
{
    struct stat a, b;
    if (output_is_standard(first) || output_is_standard(second))
        return false;
    return strcmp(first, second) == 0 || (stat(first, &a) == 0 && stat(second, &b) == 0 &&
                                          S_ISREG(a.st_mode) && a.st_dev == b.st_dev && a.st_ino == b.st_ino);
}

static void check_given_path(const struct arguments *arguments, const char *path)
{
    LOCAL_STRINGS(strings);
    inlay_format format;
    const char *advice = NULL, *record = cli_value(arguments, "record");
    if (form_of_path(path, &format))
        cli_usage_error(arguments, "-o names the page, but '%s' has the ending of a script; use .html",
                        escaped(strings, path));
    if (!path_names_page(path) && path_names_other_format(path, &advice))
        cli_usage_error(arguments,
                        "-o names the page, but '%s' has the ending of another format; use .html%s%s",
                        escaped(strings, path), advice ? "; " : "", advice ? advice : "");
    if (record && output_is_standard(record) && output_is_standard(path))
        cli_usage_error(arguments, "the page and the recording cannot both go to standard output");
    const char *scripts[] = {arguments->operand_count ? arguments->operands[0] : NULL,
                             cli_value(arguments, "diff"), record};
    for (size_t i = 0; i < COUNT_OF(scripts); i++)
        if (scripts[i] && is_same_file(scripts[i], path))
            cli_usage_error(arguments, "the page would replace '%s'; name another file with -o",
                            escaped(strings, scripts[i]));
}

static const char *usual_path(struct strings *strings, const struct arguments *arguments)
{
    const char *script = arguments->operand_count ? arguments->operands[0] : cli_value(arguments, "record");
    /* A pipe such as /dev/fd/63 has no place beside it. */
    if (!script || cli_is_standard_stream(script) || fnmatch("/dev/*", script, FNM_PATHNAME) == 0 ||
        fnmatch("/dev/fd/*", script, 0) == 0 || fnmatch("/proc/*", script, 0) == 0)
        return "inlay.html";
    size_t stem = path_stem_length(script);
    if (strcmp(script + stem, ".html") == 0)
        cli_usage_error(arguments, "the page would replace '%s'; name another file with -o",
                        escaped(strings, script));
    return strings_format(strings, "%.*s.html", (int)stem, script);
}

/* The caller frees the path. */
static char *page_path(const struct arguments *arguments)
{
    LOCAL_STRINGS(strings);
    const char *given = cli_value(arguments, "output");
    return given ? text_format("%s", given)
                 : output_spare_path(usual_path(strings, arguments), page_is_in_file);
}

/* Returns whether the page goes to standard output. */
static bool check_output(const struct arguments *arguments)
{
    char *path = page_path(arguments);
    if (cli_has(arguments, "output"))
        check_given_path(arguments, path);
    output_check(&(struct output){.path = path});
    bool is_standard = output_is_standard(path);
    free(path);
    return is_standard;
}

static int write_page(const struct arguments *arguments, struct page_file *file)
{
    LOCAL_STRINGS(strings);
    char *path = page_path(arguments);
    if (!cli_has(arguments, "output") && strcmp(path, usual_path(strings, arguments)) != 0)
        say("%s is not a page of inlay's, so it is left as it is",
            escaped(strings, usual_path(strings, arguments)));
    inlay_error error;
    bool is_written = output_try_write(&(struct output){.path = path}, page_write, file, &error);
    if (!is_written)
        say_error("", &error);
    else if (!output_is_standard(path))
        say("wrote %s; open it in a browser", escaped(strings, path));
    free(path);
    return is_written ? EXIT_YES : EXIT_TROUBLE;
}

struct request {
    const struct arguments *arguments;
    const struct script_or_run *input;
    const struct source_folders *folders;
    const struct filter *filter;
    struct why_check *check; /* NULL without --check */
    bool takes_standard_output;
};

static int save_page(const struct request *request, const struct page_parts *parts)
{
    const struct arguments *arguments = request->arguments;
    struct page_words words = page_words_of(arguments, request->input);
    struct page *pages = memory_zeroed(parts->count, sizeof *pages);
    for (size_t i = 0; i < parts->count; i++) {
        const struct page_part *part = &parts->items[i];
        if (part->forest.difference) {
            part->forest.difference->names[OLD] = page_name_of_script(cli_value(arguments, "diff"));
            part->forest.difference->names[NEW] = words.title;
        }
        pages[i] = (struct page){
            .part = part->name,
            .title = words.title,
            .program = words.program,
            .host = host_of_script(request->input->table),
            .filters = words.filters,
            .filter = request->filter,
            .forest = &part->forest,
            .findings = &part->findings,
            .checks = request->check ? &request->check->report : NULL,
            .folders = request->folders,
        };
    }
    struct page_file file = {
        .parts = pages,
        .count = parts->count,
        .names_parts = parts->count > 1 || request->input->cases.count,
        .includes_source = cli_has(arguments, "source") || cli_has(arguments, "source-folder"),
    };
    int status = write_page(arguments, &file);
    free(pages);
    page_words_free(&words);
    return status;
}

static int check_and_save_page(const struct request *request, const struct page_parts *parts)
{
    /* A cure is measured on the whole run, whichever of its processes the finding is about. */
    size_t count = request->input->cases.count ? parts->count : 1;
    struct findings *lists = memory_zeroed(count, sizeof *lists);
    for (size_t i = 0; i < count; i++)
        lists[i] = parts->items[i].findings;
    struct findings checked = findings_distinct(lists, count, CHECKED_FINDINGS);
    struct findings_report report = {parts->items->forest.script, &checked, request->input->program, NULL};
    why_check_findings(request->check, &report, checked.count, request->takes_standard_output);
    int status = request->check->has_stopped ? EXIT_TROUBLE : save_page(request, parts);
    free(checked.items);
    free(lists);
    return status;
}

/* `old` is NULL without --diff. */
static int explore(const struct request *request, const inlay_table *old)
{
    if (!request->input->table)
        return EXIT_TROUBLE;
    struct page_parts parts = page_parts_of(request->arguments, request->input, old, request->filter);
    int status = !parts.count     ? EXIT_NO
                 : request->check ? check_and_save_page(request, &parts)
                                  : save_page(request, &parts);
    page_parts_free(&parts);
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

static struct source_folders folders_of(const struct arguments *arguments)
{
    LOCAL_STRINGS(strings);
    struct source_folders folders = {0};
    for (size_t i = 0; i < arguments->option_count; i++) {
        const struct given_option *option = &arguments->options[i];
        if (strcmp(option->name, "source-folder") == 0 && !source_folders_add(&folders, option->value))
            cli_usage_error(arguments, "--source-folder '%s': %s", escaped(strings, option->value),
                            strerror(errno));
    }
    source_folders_add_current(&folders);
    return folders;
}

static int explore_and_check(struct request request, const inlay_table *old)
{
    struct why_check check;
    why_check_open(&check, request.arguments);
    struct script_or_run input = {.table = check.recording,
                                  .cases = check.cases,
                                  .program = script_or_run_spell_program(request.arguments, check.recording),
                                  .run.request = check.stopwatch.request};
    request.input = &input;
    request.check = &check;
    int status = explore(&request, old);
    free(input.program);
    return why_check_close(&check, status);
}

static int explore_script_or_run(struct request request, const inlay_table *old)
{
    why_check_reject_options(request.arguments);
    struct script_or_run input;
    script_or_run_open(&input, request.arguments, request.takes_standard_output);
    request.input = &input;
    int status = explore(&request, old);
    if (status == EXIT_TROUBLE && input.has_run && input.table && !cli_has(request.arguments, "record"))
        cli_keep_recording(&input.run);
    return script_or_run_close(&input, status);
}

static int run_explore(const struct arguments *arguments)
{
    /* Whatever can be wrong with the arguments is found before a program is run. */
    bool takes_standard_output = check_output(arguments);
    struct source_folders folders = folders_of(arguments);
    bool compares = cli_has(arguments, "diff");
    if (cli_has(arguments, "all-tiers") && !compares)
        cli_usage_error(arguments, "--all-tiers needs --diff");
    struct filter filter = compares ? cli_difference_filter(arguments) : cli_filter(arguments);
    inlay_table *old = load_old(arguments);

    struct request request = {arguments, NULL, &folders, &filter, NULL, takes_standard_output};
    int status = (cli_has(arguments, "check") ? explore_and_check : explore_script_or_run)(request, old);
    inlay_table_free(old);
    cli_filter_free(&filter);
    source_folders_free(&folders);
    return status;
}

const struct command explore_command = {
    .name = "explore",
    .synopsis = "[OPTION]... (SCRIPT | -- COMMAND...)",
    .summary = "write a page on which to explore a recording in a browser",
    .description = "Runs COMMAND and samples its CPU time, or reads a script, and writes one HTML\n"
                   "file that works offline. It opens on the report of 'inlay why', and has a flame\n"
                   "graph. It draws each method's inline tree, explains each call, and turns the\n"
                   "calls that you mark into an 'inlay try' command. docs/reference/explore.md\n"
                   "describes it.\n"
                   "\n"
                   "The page of app.xml is app.html, and that of a program is inlay.html. If a file\n"
                   "that is not such a page has that name, it is app.2.html, and so on.\n"
                   "\n"
                   "The page is made to be shared. It holds the names of methods and of the program,\n"
                   "and relative paths, but not the program's arguments. It holds machine code and\n"
                   "source text only with --source, and the text only from unchanged files below the\n"
                   "current folder or a --source-folder.\n"
                   "\n" FILTER_HELP NO_MATCH_HELP,
    .examples = "inlay explore --source -- ${program}\n"
                "inlay explore app.xml --assembly App -o report.html\n"
                "inlay explore after.xml --diff before.xml",
    .options =
        (const struct option_spec[]){
            {"output", 'o', "OUT", "the page to write"},
            {"diff", 0, "OLD", "also show the inlines gained and lost since this script"},
            ALL_TIERS_OPTION,
            {"source", 0, NULL, "include the source text around calls and hot lines, and hot machine code"},
            {"source-folder", 0, "FOLDER", "the same, and also read below this folder; may be repeated"},
            {"full-command", 0, NULL, "include all of COMMAND in the commands that the page offers"},
            WHY_CHECK_OPTIONS,
            FILTER_OPTIONS,
            SCRIPT_OR_RUN_OPTIONS,
            {0},
        },
    .max_operands = 1,
    .runs_program = true,
    .program_is_optional = true,
    .run = run_explore,
};
