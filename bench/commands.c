#include "commands.h"

#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "report.h"

double command_milliseconds(void *command_line)
{
    LOCAL_STRINGS(strings);
    const struct command_line *line = command_line;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    double start = seconds_now();
    pid_t child = 0;
    int status = 0;
    int failure = posix_spawnp(&child, line->words[0], &actions, NULL, (char *const *)line->words, environ);
    if (failure)
        cli_die("cannot run %s: %s", escaped(strings, line->words[0]), strerror(failure));
    if (waitpid(child, &status, 0) != child || !WIFEXITED(status) || WEXITSTATUS(status) > line->worst_status)
        cli_die("inlay %s failed", line->words[1]);
    double seconds = seconds_now() - start;
    posix_spawn_file_actions_destroy(&actions);
    return 1e3 * seconds;
}
