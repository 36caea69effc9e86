#include "cli/help.h"

#include "cli/options/host_options.h"
#include "hosts/hosts.h"

#include <string.h>

enum { COMMAND_MARGIN = 14, OPTION_MARGIN = 26 };

const struct option_spec help_option = {"help", 'h', NULL, "show this help"};
const struct option_spec version_option = {"version", 0, NULL, "show the version"};
const struct option_spec manual_option = {
    "manual", 0, NULL, "show the path of the manual's first page, which has docs/ beside it"};

static void print_lines(const char *indent, const char *text)
{
    while (*text) {
        int length = (int)strcspn(text, "\n");
        printf("%s%.*s\n", length ? indent : "", length, text);
        text += length + (text[length] == '\n');
    }
}

static void print_option(const struct option_spec *option)
{
    int column = option->letter ? printf("  -%c, ", option->letter) : printf("      ");
    column += printf("--%s", option->name);
    if (option->argument)
        column += printf(" %s", option->argument);
    print_wrapped(stdout, column, OPTION_MARGIN, option->help);
}

/* Prints what each host adds to a command's description, or to its examples. */
static void print_help_of_hosts(const char *command, bool examples)
{
    for (const struct host *const *host = hosts; *host; host++) {
        for (const struct host_help *help = (*host)->help; help && help->command; help++) {
            const char *text = examples ? help->examples : help->paragraph;
            if (!text || strcmp(help->command, command) != 0)
                continue;
            if (!examples)
                putchar('\n');
            print_lines(examples ? "  " : "", text);
        }
    }
}

static void print_examples(const char *command, const char *examples)
{
    LOCAL_STRINGS(strings);
    puts("\nExamples:");
    print_lines("  ", cli_fill_in(strings, examples));
    print_help_of_hosts(command, true);
}

void help_command(const struct command *command)
{
    LOCAL_STRINGS(strings);
    printf("Usage: %s %s %s\n\n", cli_program, command->name, command->synopsis);
    print_lines("", command->description);
    print_help_of_hosts(command->name, false);
    puts("\nOptions:");
    for (const struct option_spec *option = cli_expand_options(strings, command->options); option->name;
         option++)
        print_option(option);
    print_option(&help_option);
    print_examples(command->name, command->examples);
}

static void print_group(const struct command_group *group)
{
    printf(" %s:\n", group->heading);
    for (const struct command *const *command = group->commands; *command; command++)
        print_wrapped(stdout, printf("  %s", (*command)->name), COMMAND_MARGIN, (*command)->summary);
}

void help_overview(const struct command_group *groups)
{
    puts("Usage: inlay COMMAND [ARGUMENT...]\n"
         "\n"
         "Record which calls a compiler inlined, and make it decide the same way again,\n"
         "or the way you edited.\n"
         "\n"
         "A SCRIPT is inline XML, a YAML sidecar, an image or a text inline tree. Its form\n"
         "is recognised from its content, and '-' is standard input. The ending of an\n"
         "output file chooses its form: .xml, .yaml or .yml, .inlay for an image,\n"
         ".jit-hex.xml or .jit-decimal.xml. The ending of another format, such as .json or\n"
         ".txt, is refused, and any other name gets XML.\n"
         "\n"
         "A SCRIPT may be compressed with gzip, xz or zstd, and may then hold up to 2 GiB.\n"
         "Add .gz, .xz or .zst to an output file's name to compress it: app.xml.zst.\n"
         "\n"
         "The exit status is 0 for success, 1 for a negative answer and 2 for trouble.\n"
         "Colour goes only to a terminal, and not if NO_COLOR is set.");
    print_help_of_hosts("", false);
    puts("\nCommands:");
    for (const struct command_group *group = groups; group->heading; group++)
        print_group(group);
    puts("\nOptions:");
    print_option(&(struct option_spec){"help", 'h', NULL, "show this help, or after a command its own"});
    print_option(&version_option);
    print_option(&manual_option);
    print_examples("", "inlay record -o app.xml -- ${program}\n"
                       "inlay show app.xml --method 'Cart:Total'\n"
                       "inlay replay app.xml -- ${program}");
}
