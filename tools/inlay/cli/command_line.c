#include "cli/command_line.h"

#include <getopt.h>
#include <string.h>

#include "cli/help.h"
#include "cli/options/host_options.h"

/* What getopt_long returns for an operand, and for the first of the options that have no letter. */
enum { CODE_OPERAND = 1, CODE_FIRST_LONG = 256 };

/* A command's options and --help, in the two forms that getopt_long takes. */
struct grammar {
    struct option *options;
    char *letters;
};

static struct grammar grammar_of(const struct command *command)
{
    LOCAL_STRINGS(strings);
    const struct option_spec *options = cli_expand_options(strings, command->options);
    size_t count = 0;
    while (options[count].name)
        count++;

    struct grammar grammar = {memory_zeroed(count + 2, sizeof(struct option)), memory_zeroed(count + 3, 2)};
    /* Operands come back in order, so that the parse stops only at "--". */
    char *letter = stpcpy(grammar.letters, "-:");
    for (size_t i = 0; i <= count; i++) {
        const struct option_spec *spec = i < count ? &options[i] : &help_option;
        int code = spec->letter ? spec->letter : CODE_FIRST_LONG + (int)i;
        grammar.options[i] = (struct option){spec->name, spec->argument ? required_argument : 0, NULL, code};
        if (!spec->letter)
            continue;
        *letter++ = spec->letter;
        if (spec->argument)
            *letter++ = ':';
    }
    return grammar;
}

static const char *name_of(const struct grammar *grammar, int code)
{
    const struct option *option = grammar->options;
    while (option->name && option->val != code)
        option++;
    return option->name;
}

static _Noreturn void reject_option(const struct arguments *arguments, const struct grammar *grammar,
                                    int code, const char *word)
{
    LOCAL_STRINGS(strings);
    const char *name = name_of(grammar, optopt);
    if (name)
        cli_usage_error(arguments, "--%s %s", name, code == ':' ? "needs a value" : "takes no value");
    const char letter[] = {'-', (char)optopt, '\0'};
    cli_usage_error(arguments, "unknown option '%s'", escaped(strings, optopt ? letter : word));
}

static void check_operands(const struct arguments *arguments)
{
    LOCAL_STRINGS(strings);
    const struct command *command = arguments->command;
    if (command->runs_program && !command->program_is_optional && !arguments->program)
        cli_usage_error(arguments, "%s needs a program to run, after '--'", command->name);
    if (arguments->operand_count < command->min_operands)
        cli_usage_error(arguments, "too few operands for '%s %s %s'", cli_program, command->name,
                        command->synopsis);
    if (arguments->operand_count > command->max_operands)
        cli_usage_error(arguments, "unexpected operand '%s'%s",
                        escaped(strings, arguments->operands[command->max_operands]),
                        command->runs_program && !arguments->program ? "; a program to run goes after '--'"
                                                                     : "");
}

/* getopt_long, with "-" as an operand like any other. In musl's, it would end the options. */
static int next_argument(const struct grammar *grammar, int argc, char **argv)
{
    if (optind < argc && strcmp(argv[optind], "-") == 0) {
        optarg = argv[optind++];
        return CODE_OPERAND;
    }
    return getopt_long(argc, argv, grammar->letters, grammar->options, NULL);
}

/* --help ends the parse. */
static struct arguments parse(const struct command *command, int argc, char **argv)
{
    struct grammar grammar = grammar_of(command);
    struct arguments arguments = {.command = command,
                                  .operands = memory_zeroed((size_t)argc, sizeof(char *))};
    struct given_option *options = NULL;
    size_t capacity = 0;
    int code = 0;

    while (code != help_option.letter && (code = next_argument(&grammar, argc, argv)) != -1) {
        if (code == '?' || code == ':')
            reject_option(&arguments, &grammar, code, argv[optind - 1]);
        if (code == CODE_OPERAND) {
            arguments.operands[arguments.operand_count++] = optarg;
            continue;
        }
        arguments.options = options =
            memory_grow(options, arguments.option_count, &capacity, sizeof *options);
        options[arguments.option_count++] = (struct given_option){name_of(&grammar, code), optarg};
    }
    free(grammar.options);
    free(grammar.letters);
    if (code == help_option.letter)
        return arguments;

    if (command->runs_program && optind < argc)
        arguments.program = argv + optind;
    else
        while (optind < argc)
            arguments.operands[arguments.operand_count++] = argv[optind++];
    check_operands(&arguments);
    return arguments;
}

int command_line_run(const struct command *command, int argc, char **argv)
{
    memory_set_exhaustion_handler(cli_die_of_exhaustion);
    struct arguments arguments = parse(command, argc, argv);
    int status = EXIT_YES;
    if (cli_has(&arguments, help_option.name))
        help_command(command);
    else
        status = command->run(&arguments);
    free((void *)arguments.options);
    free(arguments.operands);
    return status;
}
