#include "run/sampling/stops/tracing.h"

#include <errno.h>
#include <setjmp.h>
#include <signal.h>
#include <stddef.h>
#include <sys/ptrace.h>
#include <sys/wait.h>

static sigjmp_buf out_of_seize;

static void leave_seize(int signal)
{
    (void)signal;
    siglongjmp(out_of_seize, 1);
}

void tracing_begin(void)
{
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = leave_seize}, NULL);
}

/*
 * PTRACE_SEIZE waits for an exec to finish, and an exec waits until we have reaped the other threads that we
 * trace. The kernel restarts the call after a handler, so only a jump breaks that deadlock. The jump leaves
 * SIGCHLD blocked, as it is in its handler.
 */
static int seize(pid_t thread)
{
    if (sigsetjmp(out_of_seize, false))
        return EINTR;
    sigset_t news;
    sigemptyset(&news);
    sigaddset(&news, SIGCHLD);
    sigprocmask(SIG_UNBLOCK, &news, NULL);
    int cause = ptrace(PTRACE_SEIZE, thread, NULL, NULL) == 0 ? 0 : errno;
    sigprocmask(SIG_BLOCK, &news, NULL);
    return cause;
}

int tracing_request_stop(pid_t thread)
{
    int cause = seize(thread);
    /* The jump may have come just after the thread was seized. */
    return ptrace(PTRACE_INTERRUPT, thread, NULL, NULL) == 0 ? 0 : cause;
}

/* A stop that is left unconsumed keeps its signal, which the thread then gets even if the sampler dies. */
static bool peek(siginfo_t *news)
{
    *news = (siginfo_t){0};
    return waitid(P_ALL, 0, news, WEXITED | WSTOPPED | WNOHANG | WNOWAIT | __WALL) == 0;
}

bool tracing_next_stop(struct stop *stop)
{
    siginfo_t news;
    if (!peek(&news) || !news.si_pid)
        return false;
    *stop = (struct stop){.thread = news.si_pid, .has_ended = news.si_code != CLD_TRAPPED};
    /* Its parent learns of its end only once we have. */
    if (stop->has_ended)
        waitpid(stop->thread, NULL, WNOHANG | __WALL);
    else if (news.si_status >> 8 != PTRACE_EVENT_STOP)
        stop->signal = news.si_status;
    return true;
}

/* The signal keeps its siginfo. If job control has stopped the process, the kernel stops the thread again. */
void tracing_release(const struct stop *stop)
{
    ptrace(PTRACE_DETACH, stop->thread, NULL, (long)stop->signal);
}

bool tracing_is_active(void)
{
    siginfo_t news;
    return peek(&news);
}
