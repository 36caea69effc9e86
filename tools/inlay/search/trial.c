#include "search/trial.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    STATUS_SKIP = 125,
    STATUS_NOT_EXECUTABLE = 126,
    STATUS_NOT_FOUND = 127,
    STATUS_SIGNALLED = 128, /* a shell adds the number of the signal that killed its child */
    MAX_REPLAY_WORDS = 6,
    GRACE_SECONDS = 2,
    MAX_TIMEOUT_SECONDS = 1000000,
    MAX_REPEATS = 1000000,
    SHOWN_OUTPUT_BYTES = 2000
};

/* Static, so that every way to exit removes them. */
static char *folder, *script_path, *output_path;

static void remove_files(void)
{
    if (!folder)
        return;
    unlink(script_path);
    unlink(output_path);
    rmdir(folder);
}

static void make_files(inlay_format format)
{
    const char *parent = getenv("TMPDIR");
    char *pattern = cli_format("%s/inlay-bisect-XXXXXX", parent && *parent ? parent : "/tmp");
    /* The path must hold after the command changes its directory. */
    if (!mkdtemp(pattern) || !(folder = realpath(pattern, NULL)))
        cli_die("cannot make a folder %s: %s", cli_escaped(pattern), strerror(errno));
    free(pattern);
    script_path = cli_format("%s/trial.%s", folder,
                             format == INLAY_FORMAT_YAML    ? "yaml"
                             : format == INLAY_FORMAT_IMAGE ? "inlay"
                                                            : "xml");
    output_path = cli_format("%s/output", folder);
    if (atexit(remove_files) != 0 || setenv("INLAY_SCRIPT", script_path, 1) != 0)
        cli_die("out of memory");
}

static char **command_line(const struct arguments *arguments)
{
    size_t length = 0;
    while (arguments->program[length])
        length++;
    char **words = cli_calloc(MAX_REPLAY_WORDS + length + 1, sizeof *words);
    size_t count = 0;
#ifdef HAVE_CORECLR
    words[count++] = "/proc/self/exe";
    words[count++] = "replay";
    words[count++] = script_path;
    if (cli_has(arguments, "process")) {
        words[count++] = "--process";
        words[count++] = (char *)cli_value(arguments, "process");
    }
    words[count++] = "--";
#endif
    memcpy(words + count, arguments->program, length * sizeof *words);
    return words;
}

static double timeout_of(const struct arguments *arguments)
{
    const char *text = cli_value(arguments, "timeout");
    if (!text)
        return 0;
    char *end = NULL;
    double seconds = strtod(text, &end);
    if (*end || !(seconds > 0 && seconds <= MAX_TIMEOUT_SECONDS))
        cli_usage_error(arguments, "--timeout needs a number of seconds, such as 30 or 0.5, not '%s'",
                        cli_escaped(text));
    return seconds;
}

static void block_signals(struct tester *tester)
{
    static const int stops[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    signal(SIGCHLD, SIG_DFL);
    sigemptyset(&tester->awaited);
    sigaddset(&tester->awaited, SIGCHLD);
    for (size_t i = 0; i < COUNT_OF(stops); i++) {
        struct sigaction action;
        if (sigaction(stops[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&tester->awaited, stops[i]);
    }
    sigprocmask(SIG_BLOCK, &tester->awaited, &tester->original_mask);
}

struct tester tester_open(const struct arguments *arguments, inlay_format format)
{
    struct tester tester = {
        .arguments = arguments,
        .format = format,
        .timeout = timeout_of(arguments),
        .repeats = cli_number(arguments, "repeat", 1, MAX_REPEATS, 1),
    };
    block_signals(&tester);
    make_files(format);
    tester.words = command_line(arguments);
    return tester;
}

void tester_close(struct tester *tester)
{
    free(tester->words);
    remove_files();
    sigprocmask(SIG_SETMASK, &tester->original_mask, NULL);
}

/* The command leads a process group, so that all it started can be stopped. */
static pid_t start(const struct tester *tester)
{
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    posix_spawnattr_setsigmask(&attributes, &tester->original_mask);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    if (!cli_has(tester->arguments, "verbose"))
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, output_path, O_WRONLY | O_CREAT | O_TRUNC,
                                         0600);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);

    pid_t child = 0;
    int failure = posix_spawnp(&child, tester->words[0], &actions, &attributes, tester->words, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    if (failure)
        cli_die("cannot run %s: %s", cli_escaped(tester->words[0]), strerror(failure));
    return child;
}

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/*
 * Gives SIGCHLD when the child has ended, a signal that asks us to stop, or 0 after `seconds` unless that is
 * 0. The child is not reaped, so its group's number stays ours.
 */
static int await(const struct tester *tester, pid_t child, double seconds)
{
    double deadline = now() + seconds;
    for (;;) {
        siginfo_t ended = {0};
        if (waitid(P_PID, (id_t)child, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid)
            return SIGCHLD;
        double left = deadline - now();
        if (seconds > 0 && left <= 0)
            return 0;
        struct timespec span = {(time_t)left, (long)((left - (double)(time_t)left) * 1e9)};
        int got = sigtimedwait(&tester->awaited, NULL, seconds > 0 ? &span : NULL);
        if (got > 0 && got != SIGCHLD)
            return got;
    }
}

static void say_what_is_kept(const struct tester *tester)
{
    if (!tester->keepsake)
        return;
    char *path = cli_escaped(tester->keepsake);
    cli_say("the smallest failing script so far is %s; bisect that to carry on", path);
    free(path);
}

static _Noreturn void die_by(struct tester *tester, int signal_number)
{
    cli_say("interrupted");
    say_what_is_kept(tester);
    fflush(stdout);
    raise(signal_number);
    tester_close(tester);
    exit(STATUS_SIGNALLED + signal_number);
}

static enum result judge(struct tester *tester, int status)
{
    int code = WIFEXITED(status) ? WEXITSTATUS(status) : STATUS_SIGNALLED + WTERMSIG(status);
    if (code > STATUS_SIGNALLED && code < STATUS_SIGNALLED + NSIG) {
        snprintf(tester->ending, sizeof tester->ending, "%s", strsignal(code - STATUS_SIGNALLED));
        return FAILS;
    }
    snprintf(tester->ending, sizeof tester->ending, "exit %d", code);
    if (tester->runs == 1 && (code == STATUS_NOT_EXECUTABLE || code == STATUS_NOT_FOUND)) {
        tester_show_output(tester);
        cli_die("the first run exited with %d, which means that the command could not be started", code);
    }
    if (code >= STATUS_SIGNALLED) {
        tester_show_output(tester);
        say_what_is_kept(tester);
        cli_die("the command exited with %d, which asks to stop; a failure is 1 to 127, or a signal", code);
    }
    return code == 0 ? PASSES : code == STATUS_SKIP ? SKIPPED : FAILS;
}

static enum result run_once(struct tester *tester)
{
    pid_t child = start(tester);
    tester->runs++;
    int event = await(tester, child, tester->timeout);
    int stop = event == SIGCHLD ? 0 : event;
    if (event != SIGCHLD) {
        kill(-child, SIGTERM);
        int later = await(tester, child, GRACE_SECONDS);
        stop = stop || later == SIGCHLD ? stop : later;
        kill(-child, SIGKILL);
    }
    int status = 0;
    if (waitpid(child, &status, 0) < 0)
        cli_die("cannot wait for the command: %s", strerror(errno));
    if (stop)
        die_by(tester, stop);
    if (event == SIGCHLD)
        return judge(tester, status);
    snprintf(tester->ending, sizeof tester->ending, "timed out");
    return FAILS;
}

enum result tester_run(struct tester *tester, const inlay_table *script)
{
    cli_save(tester->arguments, script, script_path, tester->format);
    enum result result = PASSES;
    for (uint64_t i = 0; i < tester->repeats && result == PASSES; i++)
        result = run_once(tester);
    return result;
}

void tester_show_output(const struct tester *tester)
{
    FILE *output = cli_has(tester->arguments, "verbose") ? NULL : fopen(output_path, "re");
    if (!output)
        return;
    char *line = NULL;
    size_t capacity = 0;
    fseek(output, -SHOWN_OUTPUT_BYTES, SEEK_END); /* fails, and stays at the start, if there is less */
    while (getline(&line, &capacity, output) > 0) {
        line[strcspn(line, "\r\n")] = '\0';
        fputs("  | ", stderr);
        cli_print_text(stderr, line + strspn(line, " \t"));
        fputc('\n', stderr);
    }
    free(line);
    fclose(output);
}
