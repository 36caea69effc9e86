/* The command's entry: picks a subcommand of commands/groups.c, and makes sure that its output arrived. */
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "base/installation.h"
#include "cli/command_line.h"
#include "cli/help.h"
#include "commands/groups.h"

static const struct command *find_command(const char *name)
{
    LOCAL_STRINGS(strings);
    const struct command *command = command_named(command_groups, name);
    if (!command)
        cli_usage_error(NULL, "unknown %s '%s'", name[0] == '-' ? "option" : "command",
                        escaped(strings, name));
    return command;
}

/* A reader that has seen enough, such as head, wants no message; but the output is not whole. */
static void leave_quietly(int signal_number)
{
    (void)signal_number;
    _exit(EXIT_TROUBLE);
}

static int run_command(const struct command *command, int argc, char **argv)
{
    /* A program that we run inherits the signals as we found them. */
    if (!command->runs_program)
        signal(SIGPIPE, leave_quietly);
    return command_line_run(command, argc, argv);
}

static void print_place_of_manual(void)
{
    char *path = installation_find_manual();
    if (!path)
        cli_die("the manual is not installed with this command; in the source tree, it starts at README.md");
    puts(path);
    free(path);
}

static int dispatch(int argc, char **argv)
{
    if (argc < 2)
        cli_usage_error(NULL, "no command given");

    const char *word = argv[1];
    if (strcmp(word, "--version") == 0)
        printf("inlay %s\n", inlay_version());
    else if (strcmp(word, "--manual") == 0)
        print_place_of_manual();
    else if (strcmp(word, "help") != 0 && strcmp(word, "--help") != 0 && strcmp(word, "-h") != 0)
        return run_command(find_command(word), argc - 1, argv + 1);
    else if (argc > 2)
        help_command(find_command(argv[2]));
    else
        help_overview(command_groups);
    return EXIT_YES;
}

int main(int argc, char **argv)
{
    int status = dispatch(argc, argv);
    progress_erase();
    cli_flush();
    return status;
}
