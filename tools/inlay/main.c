/* The command's entry: picks the subcommand, and makes sure that what it printed arrived. */
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "cli/help.h"

extern const struct command record_command, replay_command, snapshot_command, show_command, stats_command,
    check_command, query_command, convert_command, edit_command, diff_command, bisect_command, rebase_command,
    explain_command;

static const struct command *const commands[] = {
    &record_command, &replay_command, &snapshot_command, &show_command, &stats_command,
    &check_command,  &query_command,  &convert_command,  &edit_command, &diff_command,
    &bisect_command, &rebase_command, &explain_command,
};

static const struct command *find_command(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(commands[i]->name, name) == 0)
            return commands[i];
    cli_usage_error(NULL, "unknown %s '%s'", name[0] == '-' ? "option" : "command", escaped(name));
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
    return arguments_run(command, argc, argv);
}

static int dispatch(int argc, char **argv)
{
    if (argc < 2)
        cli_usage_error(NULL, "no command given");

    const char *word = argv[1];
    if (strcmp(word, "--version") == 0)
        printf("inlay %s\n", inlay_version());
    else if (strcmp(word, "help") != 0 && strcmp(word, "--help") != 0 && strcmp(word, "-h") != 0)
        return run_command(find_command(word), argc - 1, argv + 1);
    else if (argc > 2)
        help_command(find_command(argv[2]));
    else
        help_overview(commands, COUNT_OF(commands));
    return EXIT_YES;
}

int main(int argc, char **argv)
{
    int status = dispatch(argc, argv);
    progress_erase();
    cli_flush();
    return status;
}
