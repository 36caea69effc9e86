#include "sampler/sampled.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/strings.h"
#include "coreclr/arch/arch.h"
#include "lib/scripts.h"
#include "run/sampling/ticks/rings.h"
#include "sample_request.h"
#include "sampler/forbid_perf.h"
#include "sampler/spins.h"

enum { EXIT_CANNOT_ASK = 99 };

struct board *board;
struct sampler sampler;

void sampled_restart(double delay)
{
    sampler_stop(&sampler);
    unlink("sampler");
    inlay_error error;
    cr_assert(sampler_start(&sampler, ".", delay, &error), "%s", error.message);
}

static void set_up(void)
{
    enter_scratch();
    board = mmap(NULL, sizeof *board, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    sampled_restart(0);
}

void sampled_need_ticks(void)
{
    struct rings rings;
    rings_open(&rings);
    bool are_allowed = rings.count > 0;
    rings_close(&rings);
    if (!are_allowed)
        cr_skip_test("this system forbids perf events");
}

void sampled_set_up_for_ticks(void)
{
    set_up();
    sampled_need_ticks();
}

void sampled_set_up_for_stops(void)
{
    cr_assert(forbid_perf_events());
    set_up();
}

void sampled_give_up_privilege(void)
{
    enum { NOBODY = 65534 };
    sampler_stop(&sampler);
    if (getuid() == 0)
        cr_assert(chown(".", NOBODY, NOBODY) == 0 && setgid(NOBODY) == 0 && setuid(NOBODY) == 0);
    /* A change of user resets both. */
    prctl(PR_SET_DUMPABLE, 1);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sampled_restart(0);
}

void sampled_tear_down(void)
{
    sampler_stop(&sampler);
    leave_scratch();
}

static const char *path_of(struct strings *strings, pid_t pid)
{
    return strings_format(strings, "./%d.samples", pid);
}

void sampled_ask(void)
{
    LOCAL_STRINGS(strings);
    const char *path = path_of(strings, getpid());
    if (close(creat(path, S_IRUSR | S_IWUSR)) != 0 || sample_request_send(path, arch_finish_call) != 0)
        _exit(EXIT_CANNOT_ASK);
}

static pid_t fork_program(int (*program)(void), bool asks)
{
    pid_t pid = fork();
    cr_assert_geq(pid, 0);
    if (pid > 0)
        return pid;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (asks)
        sampled_ask();
    _exit(program());
}

pid_t sampled_start(int (*program)(void))
{
    return fork_program(program, true);
}

pid_t sampled_fork(int (*program)(void))
{
    return fork_program(program, false);
}

struct raw_samples sampled_read(pid_t pid)
{
    LOCAL_STRINGS(strings);
    FILE *file = fopen(path_of(strings, pid), "re");
    if (!file)
        return (struct raw_samples){0};
    struct raw_samples samples = raw_samples_read(file);
    fclose(file);
    return samples;
}

uint64_t sampled_count(pid_t pid)
{
    struct raw_samples samples = sampled_read(pid);
    uint64_t count = 0;
    for (size_t i = 0; i < samples.stack_count; i++)
        count += samples.stacks[i].count;
    raw_samples_free(&samples);
    return count;
}

static bool has_ended(pid_t pid)
{
    siginfo_t end = {0};
    return waitid(P_PID, (id_t)pid, &end, WEXITED | WNOHANG | WNOWAIT) != 0 || end.si_pid;
}

void sampled_await(pid_t pid, uint64_t count)
{
    while (sampled_count(pid) < count && !has_ended(pid))
        nap();
}

void sampled_end(pid_t pid)
{
    board->must_end = true;
    int status = -1;
    waitpid(pid, &status, 0);
    cr_assert_eq(status, 0, "the program's status is 0x%x", (unsigned)status);
}

struct raw_samples sampled_run(int (*program)(void), uint64_t count)
{
    board->must_end = false;
    pid_t pid = sampled_start(program);
    sampled_await(pid, count);
    sampled_end(pid);
    cr_assert_geq(sampled_count(pid), count);
    return sampled_read(pid);
}

int spin_to_the_end(void)
{
    while (!board->must_end)
        spin_first(SHORT_SPIN);
    return 0;
}

void *spin_in_thread(void *unused)
{
    spin_to_the_end();
    return unused;
}

pthread_t start_thread(void *(*function)(void *))
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, function, NULL) != 0)
        abort();
    return thread;
}

uint64_t thread_nanoseconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

void nap(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
}
