#include "run/group_signals.h"

#include <errno.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "run/signals.h"

/* timeout(1) and systemd signal the command first, and the other processes a moment later. */
static const struct timespec patience = {.tv_nsec = 50000000};

/* `pkill inlay` means the command alone, so it must not find the probe, by name or by command line. */
static void drop_our_name(void)
{
    prctl(PR_SET_NAME, "signal-probe");
    memset(program_invocation_name, ' ', strlen(program_invocation_name));
}

/* Ends when the command does, however that happens. */
static _Noreturn void answer_questions(int channel)
{
    drop_our_name();
    int number;
    while (recv(channel, &number, sizeof number, 0) == sizeof number) {
        sigset_t only;
        sigemptyset(&only);
        sigaddset(&only, number);
        bool seen = sigtimedwait(&only, NULL, &patience) > 0;
        send(channel, &seen, sizeof seen, MSG_NOSIGNAL);
    }
    _exit(0);
}

struct signal_probe signal_probe_start(void)
{
    int channel[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channel) != 0)
        return (struct signal_probe){.pid = -1, .channel = -1};
    pid_t pid = fork();
    if (pid == 0) {
        close(channel[0]);
        answer_questions(channel[1]);
    }
    close(channel[1]);
    return (struct signal_probe){pid, channel[0]};
}

void signal_probe_stop(struct signal_probe *signal_probe)
{
    if (signal_probe->channel >= 0)
        close(signal_probe->channel);
    if (signal_probe->pid > 0)
        waitpid(signal_probe->pid, NULL, 0);
}

static bool ask(const struct signal_probe *signal_probe, int number)
{
    bool seen = false;
    return send(signal_probe->channel, &number, sizeof number, MSG_NOSIGNAL) == sizeof number &&
           recv(signal_probe->channel, &seen, sizeof seen, 0) == sizeof seen && seen;
}

bool signal_probe_saw(const struct signal_probe *signal_probe, int number)
{
    if (!ask(signal_probe, number))
        return false;
    /* The probe's one signal may stand for several of ours: pending signals of one number merge. */
    while (signal_take(number))
        ask(signal_probe, number);
    return true;
}
