#include "cli/exit.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>

#include "run/scratch.h"

enum { EXIT_BY_SIGNAL = 128 };

void cli_die(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    say_with(format, values);
    va_end(values);
    exit(EXIT_TROUBLE);
}

void cli_die_of(const inlay_error *error)
{
    say_error("", error);
    exit(EXIT_TROUBLE);
}

void cli_must(inlay_status status, const inlay_error *error)
{
    if (status != INLAY_OK)
        cli_die_of(error);
}

void cli_say_recording_is_kept(const char *folder)
{
    char safe[PATH_MAX];
    inlay_escape(folder, safe, sizeof safe);
    say("the recording is kept in %s; to save it, run: inlay snapshot %s -o FILE", safe, safe);
}

void cli_die_of_exhaustion(void)
{
    say("out of memory");
    const char *folder = scratch_keep_recording();
    if (folder)
        cli_say_recording_is_kept(folder);
    exit(EXIT_TROUBLE);
}

void cli_flush(void)
{
    if (fflush(stdout) != 0)
        cli_die("cannot write to standard output: %s", strerror(errno));
    if (ferror(stdout))
        cli_die("cannot write to standard output");
}

void cli_end_by_signal(int number)
{
    fflush(stdout);
    scratch_remove_all();
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    prctl(PR_SET_DUMPABLE, 0); /* our core dump would replace the program's */
    signal(number, SIG_DFL);
    sigprocmask(SIG_UNBLOCK, &only, NULL);
    raise(number);
    exit(EXIT_BY_SIGNAL + number);
}
