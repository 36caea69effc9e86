#include "cli/completion.h"

#include <ctype.h>
#include <string.h>
#include <sys/stat.h>

#include "analysis/method_patterns.h"
#include "cli/forms.h"
#include "cli/help.h"
#include "cli/options/host_options.h"
#include "cli/scripts.h"
#include "hosts/hosts.h"

/* What the words before the cursor say. */
struct request {
    const struct command *command;
    const struct host *host;            /* that of --host, or NULL */
    const struct option_spec *options;  /* the command's, with those of the hosts */
    const struct option_spec *awaiting; /* the option whose value comes next */
    const char *script;                 /* the first operand */
    size_t operand_count;
    bool options_ended;
    const char *word;  /* the one being typed */
    const char *value; /* the same, or its part after "--option=" */
};

static bool is(const char *text, const char *other)
{
    return strcmp(text, other) == 0;
}

/* A name with a control character could drive the terminal, or break the line, so it is left out. */
static void offer(const struct request *request, const char *candidate, const char *description)
{
    for (const char *c = candidate; *c; c++)
        if (iscntrl((unsigned char)*c))
            return;
    if (strncmp(candidate, request->value, strlen(request->value)) == 0)
        printf("%.*s%s\t%s\n", (int)(request->value - request->word), request->word, candidate, description);
}

static void offer_option(const struct request *request, const struct option_spec *option)
{
    LOCAL_STRINGS(strings);
    offer(request, strings_format(strings, "--%s", option->name), option->help);
}

static void offer_commands(const struct request *request, const struct command_group *groups)
{
    puts("words");
    if (request->word[0] == '-') {
        offer_option(request, &help_option);
        offer_option(request, &version_option);
        offer_option(request, &manual_option);
        return;
    }
    for (const struct command_group *group = groups; group->heading; group++)
        for (const struct command *const *command = group->commands; *command; command++)
            offer(request, (*command)->name, (*command)->summary);
}

static void offer_options(const struct request *request)
{
    puts("words");
    if (request->command->runs_program)
        offer(request, "--", "the program to run comes next");
    for (const struct option_spec *option = request->options; option->name; option++)
        offer_option(request, option);
    offer_option(request, &help_option);
}

/* From a list such as "cpu|wall|REGEX" or "xml, yaml or image". A word in capitals stands for any value. */
static void offer_choices(const struct request *request, const char *list)
{
    LOCAL_STRINGS(strings);
    puts("words");
    for (; *list; list += strspn(list, "|, ")) {
        int size = (int)strcspn(list, "|, ");
        const char *choice = strings_format(strings, "%.*s", size, list);
        if (islower((unsigned char)choice[0]) && !is(choice, "or"))
            offer(request, choice, "");
        list += size;
    }
}

static void offer_reasons(const struct request *request)
{
    const struct reason_table *reasons =
        (request->host ? request->host : host_by_default())->dialect->reasons();
    puts("words");
    for (size_t i = 0; i < reasons->count; i++)
        offer(request, reasons->sorted[i]->text, "");
}

/* Only a regular file is read, since a pipe or the terminal would make the shell hang. */
static void offer_methods(const struct request *request, bool roots_only)
{
    struct stat status;
    inlay_table *table = NULL;
    inlay_error error;
    if (!request->script || cli_is_standard_stream(request->script) || stat(request->script, &status) != 0 ||
        !S_ISREG(status.st_mode) ||
        cli_try_load(&table, request->script, &(inlay_options){.flags = INLAY_LENIENT}, &error) != INLAY_OK)
        return;
    struct pattern_list patterns = patterns_starting_with(table, request->value, roots_only);
    puts("words");
    for (size_t i = 0; i < patterns.count; i++)
        offer(request, patterns.items[i], "");
    pattern_list_free(&patterns);
    inlay_table_free(table);
}

/* `kind` is what the help calls the value. Any that is not known here is taken for a path. */
static void offer_value(const struct request *request, const char *kind)
{
    static const char *const free_text[] = {"N", "SECONDS", "SHARE", "PLACE", "PID", "NAME", "TEXT", "REGEX"};
    for (size_t i = 0; i < COUNT_OF(free_text); i++)
        if (is(kind, free_text[i]))
            return;
    if (strchr(kind, '|'))
        offer_choices(request, kind);
    else if (is(kind, "FORM"))
        offer_choices(request, FORM_WORDS);
    else if (is(kind, "FALLBACK"))
        offer_choices(request, "noinline|jit|inline");
    else if (is(kind, "REASON"))
        offer_reasons(request);
    else if (is(kind, "PATTERN") || is(kind, "ROOT-PATTERN") || is(kind, "ROOT"))
        offer_methods(request, !is(kind, "PATTERN"));
    else
        puts("files");
}

static const char *kind_of_value(const struct command *command, const struct option_spec *option)
{
    /* To heat, an inline is a method like any other. */
    if (is(option->name, "method") && is(command->name, "heat"))
        return "PATTERN";
    return is(option->name, "method")    ? "ROOT-PATTERN"
           : is(option->name, "reason")  ? "REASON"
           : is(option->name, "process") ? "NAME"
                                         : option->argument;
}

/* The first word of the synopsis, without brackets. */
static const char *kind_of_operand(struct strings *strings, const struct command *command)
{
    const char *word = command->synopsis + strspn(command->synopsis, "[(");
    return strings_format(strings, "%.*s", (int)strcspn(word, " ])"), word);
}

/* The option that a word such as "--output" or "-qo" ends with, if it takes a value. */
static const struct option_spec *option_with_value(const struct request *request, const char *word,
                                                   size_t size)
{
    for (const struct option_spec *option = request->options; option->name; option++) {
        bool is_named = word[1] == '-'
                            ? size == strlen(option->name) + 2 && !strncmp(word + 2, option->name, size - 2)
                            : strchr(word, option->letter) == word + size - 1;
        if (is_named && option->argument)
            return option;
    }
    return NULL;
}

static void read_word(struct request *request, const char *word)
{
    if (request->awaiting && is(request->awaiting->name, "host"))
        request->host = host_named(word);
    if (request->awaiting)
        request->awaiting = NULL;
    else if (request->options_ended || word[0] != '-' || !word[1])
        request->script = request->operand_count++ ? request->script : word;
    else if (is(word, "--"))
        request->options_ended = true;
    else
        request->awaiting = option_with_value(request, word, strlen(word));
}

static void complete_argument(struct request *request)
{
    LOCAL_STRINGS(strings);
    const char *word = request->word;
    const char *equals = strchr(word, '=');
    bool is_option = word[0] == '-' && !request->options_ended && !request->awaiting;
    if (is_option && word[1] == '-' && equals) {
        request->awaiting = option_with_value(request, word, (size_t)(equals - word));
        request->value = request->awaiting ? equals + 1 : word;
    }
    if (request->awaiting)
        offer_value(request, kind_of_value(request->command, request->awaiting));
    else if (!is_option && request->operand_count < request->command->max_operands)
        offer_value(request, kind_of_operand(strings, request->command));
    else if (!request->options_ended)
        offer_options(request);
}

void completion_print(const struct command_group *groups, char *const *words, size_t count)
{
    LOCAL_STRINGS(strings);
    struct request request = {
        .command = command_named(groups, words[0]), .word = words[count - 1], .value = words[count - 1]};
    if (count == 1 || (count == 2 && is(words[0], "help"))) {
        offer_commands(&request, groups);
        return;
    }
    if (!request.command)
        return;
    request.options = cli_expand_options(strings, request.command->options);
    for (size_t i = 1; i + 1 < count; i++) {
        read_word(&request, words[i]);
        if (request.options_ended && request.command->runs_program) {
            printf("program %zu\n", i + 1);
            return;
        }
    }
    complete_argument(&request);
}
