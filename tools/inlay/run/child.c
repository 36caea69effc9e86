#include "run/child.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/cli.h"

enum { EXIT_NOT_RUNNABLE = 126, EXIT_NOT_FOUND = 127, EXIT_BY_SIGNAL = 128 };

void child_hold_signals(struct child *child)
{
    static const int signals[] = {SIGCHLD, SIGHUP,  SIGINT,  SIGQUIT, SIGTERM,
                                  SIGUSR1, SIGUSR2, SIGALRM, SIGPIPE, SIGWINCH};
    sigemptyset(&child->held);
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        sigaddset(&child->held, signals[i]);
    sigprocmask(SIG_BLOCK, &child->held, &child->inherited_mask);
}

/* If exec fails, its errno goes down the pipe. */
static _Noreturn void become_program(const struct child *child, char *const *program, int failure_pipe)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL); /* the one signal that cannot be passed on */
    sigprocmask(SIG_SETMASK, &child->inherited_mask, NULL);
    execvp(program[0], program);
    int cause = errno;
    bool told = write(failure_pipe, &cause, sizeof cause) == sizeof cause;
    _exit(told && cause == ENOENT ? EXIT_NOT_FOUND : EXIT_NOT_RUNNABLE);
}

static void wait_for(struct child *child, pid_t pid)
{
    while (waitpid(pid, &child->status, WNOHANG) == 0) {
        siginfo_t signal;
        if (sigwaitinfo(&child->held, &signal) < 0 || signal.si_signo == SIGCHLD)
            continue;
        /* A terminal signals the program itself, but tells only a session's leader that it has hung up. */
        bool from_terminal = signal.si_code == SI_KERNEL && signal.si_signo != SIGALRM;
        if (!from_terminal || (signal.si_signo == SIGHUP && getsid(0) == getpid()))
            kill(pid, signal.si_signo);
    }
}

void child_run(struct child *child, char *const *program)
{
    /* While SIGCHLD is ignored, a child's status is thrown away. */
    void (*inherited_action)(int) = signal(SIGCHLD, SIG_DFL);
    int failure_pipe[2];
    pid_t pid = pipe2(failure_pipe, O_CLOEXEC) == 0 ? fork() : -1;
    if (pid < 0)
        cli_die("cannot start a process: %s", strerror(errno));
    if (pid == 0) {
        signal(SIGCHLD, inherited_action);
        become_program(child, program, failure_pipe[1]);
    }

    close(failure_pipe[1]);
    int cause = 0;
    child->started = read(failure_pipe[0], &cause, sizeof cause) != sizeof cause;
    close(failure_pipe[0]);
    if (!child->started) {
        char *name = cli_escaped(program[0]);
        cli_say("cannot run %s: %s", name, strerror(cause));
        free(name);
    }
    wait_for(child, pid);
}

int child_end_alike(const struct child *child)
{
    if (!WIFSIGNALED(child->status))
        return WEXITSTATUS(child->status);

    int number = WTERMSIG(child->status);
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    prctl(PR_SET_DUMPABLE, 0); /* our core would replace the program's */
    signal(number, SIG_DFL);
    sigprocmask(SIG_UNBLOCK, &only, NULL);
    raise(number);
    return EXIT_BY_SIGNAL + number;
}
