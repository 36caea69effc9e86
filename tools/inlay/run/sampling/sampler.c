#include "run/sampling/sampler.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/message.h"
#include "run/sampling/rounds.h"
#include "sample_request.h"

/* The command's own handler would remove the run's folder. */
static _Noreturn void give_up(void)
{
    _exit(EXIT_FAILURE);
}

/* It keeps a few files open for each thread. */
static void allow_many_files(void)
{
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
}

/*
 * A sampler that ran only when a thread gave up its core would see little but the places where threads do so.
 * Since Linux 6.12, a process that asks for short turns is given them promptly.
 */
static void ask_to_wake_on_time(void)
{
    enum { SHORTEST_TURN = 100000 };
    /* The first version of struct sched_attr, which few C libraries declare. */
    struct {
        uint32_t size, policy;
        uint64_t flags;
        int32_t nice;
        uint32_t priority;
        uint64_t runtime, deadline, period;
    } attributes = {
        .size = sizeof attributes, .nice = getpriority(PRIO_PROCESS, 0), .runtime = SHORTEST_TURN};
    syscall(SYS_sched_setattr, 0, &attributes, 0);
    /* Otherwise the kernel wakes it together with the program's own timers. */
    prctl(PR_SET_TIMERSLACK, 1UL);
}

/* In its own session, it is not stopped or killed with the job while it holds one of the program's threads.
 */
static _Noreturn void become_sampler(struct rounds_files files, double delay)
{
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    setsid();
    /* `pkill inlay` means the command alone. */
    prctl(PR_SET_NAME, "cpu-sampler");
    memset(program_invocation_name, ' ', strlen(program_invocation_name));
    memory_set_exhaustion_handler(give_up);
    allow_many_files();
    ask_to_wake_on_time();
    rounds_run(files, delay);
    send(files.command, "", 1, MSG_NOSIGNAL);
    _exit(EXIT_SUCCESS);
}

bool sampler_start(struct sampler *sampler, const char *folder, double delay, inlay_error *error)
{
    int channel[2] = {-1, -1};
    struct rounds_files files = {.folder = open(folder, O_PATH | O_DIRECTORY | O_CLOEXEC)};
    files.listener = files.folder >= 0 ? sample_request_listen(files.folder) : -1;
    bool is_ready = files.listener >= 0 && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channel) == 0;
    files.command = channel[1];
    pid_t pid = is_ready ? fork() : -1;
    if (pid == 0) {
        close(channel[0]);
        become_sampler(files, delay);
    }
    if (pid < 0)
        describe_failure(error, "cannot start the sampler: %s", strerror(errno));
    else
        *sampler = (struct sampler){pid, channel[0]};
    const int unused[] = {files.folder, files.listener, files.command, pid < 0 ? channel[0] : -1};
    for (size_t i = 0; i < COUNT_OF(unused); i++)
        if (unused[i] >= 0)
            close(unused[i]);
    return pid > 0;
}

bool sampler_stop(struct sampler *sampler)
{
    if (!sampler->pid)
        return true;
    shutdown(sampler->channel, SHUT_WR);
    char farewell;
    bool has_finished = recv(sampler->channel, &farewell, 1, 0) == 1;
    close(sampler->channel);
    waitpid(sampler->pid, NULL, 0);
    *sampler = (struct sampler){0};
    return has_finished;
}
