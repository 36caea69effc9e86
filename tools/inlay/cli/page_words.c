#include "cli/page_words.h"

#include <string.h>

#include "cli/options/filter_options.h"
#include "report/page/paths.h"

/* A launcher, its operand, the mark for what is left out, and NULL. */
enum { MAX_SHOWN_WORDS = 4 };

const char *page_name_of_script(const char *path)
{
    return basename(cli_input_name(path));
}

/* That of the first process that was recorded, which a shell or the SDK may have started. */
static const char *program_name(const struct run *run)
{
    for (size_t i = 0; i < run->journals.count; i++)
        if (run->journals.processes[i].is_hooked)
            return basename(run->journals.processes[i].program);
    /* With --check, the journals are gone. A launcher is not the program. */
    char *const *words = run->request.program;
    const struct host *host = run->request.host;
    bool is_launched = words[1] && words[1][0] != '-' && strchr(basename(words[1]), '.') &&
                       host->is_launcher && host->is_launcher(words, basename(words[1]));
    return basename(words[is_launched]);
}

/* The path by which a command in the current folder can name a program. The caller frees it. */
static char *program_path(const char *path)
{
    LOCAL_STRINGS(strings);
    if (path[0] != '/')
        return text_format("%s", path);
    struct source_folders current = {0};
    source_folders_add_current(&current);
    char *relative = path_relative(&current, path);
    source_folders_free(&current);
    return relative ? text_format("./%s", strings_keep(strings, relative))
                    : text_format("FOLDER/%s", basename(path));
}

/* Leaves `shown` empty if the command does not start with the program, as with `sh -c` and `env`. */
static void name_program(char *shown[MAX_SHOWN_WORDS], const struct run_request *request, const char *name)
{
    char *const *words = request->program;
    size_t count = 0;
    if (request->host->is_launcher && request->host->is_launcher(words, name)) {
        shown[count++] = text_format("%s", basename(words[0]));
        shown[count++] = program_path(words[1]);
    } else if (strcmp(basename(words[0]), name) == 0) {
        shown[count++] = program_path(words[0]);
    }
    if (count && words[count])
        shown[count] = text_format("ARGUMENTS");
}

/* These patterns may be paths. The caller frees the result. */
static char *shown_value(const struct given_option *option)
{
    if (!option->value)
        return NULL;
    bool may_be_path = strcmp(option->name, "process") == 0 || strcmp(option->name, "assembly") == 0;
    if (option->value[0] == '/' || (may_be_path && strchr(option->value, '/')))
        return text_format("*/%s", basename(option->value));
    return text_format("%s", option->value);
}

static void spell_without_secrets(struct page_words *words, const struct arguments *arguments,
                                  const struct script_or_run *input, const char *name)
{
    char *program[MAX_SHOWN_WORDS] = {0};
    if (arguments->program)
        name_program(program, &input->run.request, name);
    struct given_option *options = memory_zeroed(arguments->option_count, sizeof *options);
    for (size_t i = 0; i < arguments->option_count; i++)
        options[i] = (struct given_option){arguments->options[i].name, shown_value(&arguments->options[i])};

    struct arguments shown = *arguments;
    shown.options = options;
    shown.program = program[0] ? program : NULL;
    words->program = script_or_run_spell_program(&shown, input->table);
    words->filters = cli_spell_filters(&shown);

    for (size_t i = 0; i < arguments->option_count; i++)
        free((char *)options[i].value);
    free(options);
    for (size_t i = 0; i < MAX_SHOWN_WORDS; i++)
        free(program[i]);
}

struct page_words page_words_of(const struct arguments *arguments, const struct script_or_run *input)
{
    const char *name =
        arguments->program ? program_name(&input->run) : page_name_of_script(arguments->operands[0]);
    struct page_words words = {.title = text_format("%s", name)};
    if (cli_has(arguments, "full-command")) {
        words.program = text_format("%s", input->program);
        words.filters = cli_spell_filters(arguments);
    } else {
        spell_without_secrets(&words, arguments, input, name);
    }
    return words;
}

void page_words_free(struct page_words *words)
{
    free(words->title);
    free(words->program);
    free(words->filters);
}
