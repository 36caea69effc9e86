#include "run/signals.h"

#include <time.h>

#include "base/memory.h"

static unsigned holds;
static sigset_t inherited_mask;

sigset_t signals_held(void)
{
    static const int left_alone[] = {SIGSEGV, SIGBUS,  SIGFPE,  SIGILL,  SIGTRAP,
                                     SIGSYS,  SIGTSTP, SIGTTIN, SIGTTOU, SIGCONT};
    sigset_t held;
    sigfillset(&held);
    for (size_t i = 0; i < COUNT_OF(left_alone); i++)
        sigdelset(&held, left_alone[i]);
    return held;
}

void signals_hold(void)
{
    sigset_t held = signals_held();
    if (holds++ == 0)
        sigprocmask(SIG_BLOCK, &held, &inherited_mask);
}

void signals_release(void)
{
    if (--holds > 0)
        return;
    /* The write that raised it has failed with EFBIG, and its caller has dealt with that. */
    signal_take(SIGXFSZ);
    sigprocmask(SIG_SETMASK, &inherited_mask, NULL);
}

const sigset_t *signals_inherited_mask(void)
{
    return &inherited_mask;
}

static bool take_any_of(const sigset_t *signals)
{
    return sigtimedwait(signals, NULL, &(struct timespec){0}) > 0;
}

bool signal_take(int number)
{
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    return take_any_of(&only);
}

void signals_discard(void)
{
    sigset_t held = signals_held();
    while (take_any_of(&held))
        ;
}

bool signal_is_fatal(int number)
{
    struct sigaction action;
    return number != SIGCHLD && number != SIGWINCH && number != SIGURG &&
           sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_DFL;
}
