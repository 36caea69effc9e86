/* A sampled program behaves as it does alone. Each program here exits with 0 if it has noticed nothing. */
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <sys/epoll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

#include "base/memory.h"
#include "lib/scripts.h"
#include "sampler/sampled.h"
#include "sampler/spins.h"
#include "support/sanitized.h"

SUITE_OF_EACH_METHOD(sampler_harm);

static void expect_unharmed(int (*program)(void), uint64_t samples)
{
    struct raw_samples taken = sampled_run(program, samples);
    cr_expect_null(taken.trouble, "%s", taken.trouble);
    raw_samples_free(&taken);
}

static void block_all_signals(sigset_t *all)
{
    sigfillset(all);
    sigprocmask(SIG_BLOCK, all, NULL);
}

/* ---- System calls ---- */

static int wait_briefly_again_and_again(void)
{
    sigset_t all;
    block_all_signals(&all);
    prctl(PR_SET_TIMERSLACK, 1);
    const struct timespec moment = {.tv_nsec = 20000};
    int events = epoll_create1(0);
    for (unsigned i = 0; !board->must_end; i++) {
        if (sigtimedwait(&all, NULL, &moment) != -1 || errno != EAGAIN || nanosleep(&moment, NULL) != 0)
            return 1;
        spin_first(SHORT_SPIN);
        if (i % 8 == 0 && epoll_wait(events, &(struct epoll_event){0}, 1, 1) != 0)
            return 2;
    }
    return 0;
}

TEST_OF_EACH_METHOD(sampler_harm, a_wait_is_not_interrupted_and_gets_no_signal)
{
    expect_unharmed(wait_briefly_again_and_again, 60);
}

enum { TRANSFER_WORDS = 1 << 19, TRANSFER_SIZE = TRANSFER_WORDS * sizeof(uint64_t) };
static uint64_t sent[TRANSFER_WORDS], received[TRANSFER_WORDS];
static int channel[2];

static int read_from_devices(void)
{
    int device = open("/dev/zero", O_RDONLY);
    while (!board->must_end) {
        received[TRANSFER_WORDS - 1] = 1;
        if (read(device, received, TRANSFER_SIZE) != TRANSFER_SIZE || received[TRANSFER_WORDS - 1] != 0)
            return 1;
        if (getrandom(received, TRANSFER_SIZE, 0) != TRANSFER_SIZE || received[TRANSFER_WORDS - 1] == 0)
            return 2;
    }
    return 0;
}

static void *receive_whole_buffers(void *unused)
{
    for (ssize_t size; (size = recv(channel[0], received, TRANSFER_SIZE, MSG_WAITALL)) != 0;)
        if (size != TRANSFER_SIZE || memcmp(sent, received, TRANSFER_SIZE) != 0)
            _exit(1);
    return unused;
}

static int send_whole_buffers(void)
{
    for (size_t i = 0; i < TRANSFER_WORDS; i++)
        sent[i] = i;
    socketpair(AF_UNIX, SOCK_STREAM, 0, channel);
    pthread_t receiver = start_thread(receive_whole_buffers);
    while (!board->must_end)
        if (write(channel[1], sent, TRANSFER_SIZE) != TRANSFER_SIZE ||
            send(channel[1], sent, TRANSFER_SIZE, 0) != TRANSFER_SIZE)
            return 2;
    close(channel[1]);
    return pthread_join(receiver, NULL);
}

TEST_OF_EACH_METHOD(sampler_harm, a_long_transfer_is_not_cut_short)
{
    expect_unharmed(read_from_devices, 40);
    expect_unharmed(send_whole_buffers, 60);
}

/* ---- Signals ---- */

static void count_in_order(int signal, siginfo_t *info, void *context)
{
    (void)signal, (void)context;
    if (info->si_code != SI_QUEUE || info->si_pid != getpid() ||
        info->si_value.sival_int != (int)board->numbers[0]++)
        _exit(1);
}

static int signal_itself(void)
{
    sigaction(SIGRTMIN, &(struct sigaction){.sa_sigaction = count_in_order, .sa_flags = SA_SIGINFO}, NULL);
    for (int count = 0; !board->must_end;)
        if (sigqueue(getpid(), SIGRTMIN, (union sigval){.sival_int = count++}) != 0 ||
            board->numbers[0] != (uint64_t)count)
            return 2;
    return 0;
}

TEST_OF_EACH_METHOD(sampler_harm, each_signal_arrives_once_with_its_information)
{
    expect_unharmed(signal_itself, 60);
}

static void *count_turns(void *unused)
{
    while (!board->must_end)
        board->numbers[0]++;
    return unused;
}

static int count_in_two_threads(void)
{
    start_thread(count_turns);
    return count_turns(NULL) != NULL;
}

TEST_OF_EACH_METHOD(sampler_harm, job_control_stops_and_continues_it)
{
    pid_t pid = sampled_start(count_in_two_threads);
    for (int i = 0, status = 0; i < 20; i++) {
        sampled_await(pid, sampled_count(pid) + 1);
        kill(pid, SIGSTOP);
        cr_assert(waitpid(pid, &status, WUNTRACED) == pid && WIFSTOPPED(status) &&
                  WSTOPSIG(status) == SIGSTOP);
        uint64_t turns = board->numbers[0];
        nap();
        cr_assert_eq(board->numbers[0], turns, "it ran while it was stopped");
        kill(pid, SIGCONT);
        cr_assert(waitpid(pid, &status, WCONTINUED) == pid && WIFCONTINUED(status));
    }
    sampled_end(pid);
}

/* ---- Stacks ---- */

static void spin_in_fibre(void)
{
    while (!board->must_end)
        spin_first(SHORT_SPIN);
}

static int run_on_small_stack(void)
{
    enum { PAGE = 4096, STACK_SIZE = 512 };
    char *pages = mmap(NULL, (size_t)3 * PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mprotect(pages + PAGE, PAGE, PROT_READ | PROT_WRITE);
    ucontext_t back, fibre;
    getcontext(&fibre);
    fibre.uc_stack = (stack_t){.ss_sp = pages + PAGE, .ss_size = STACK_SIZE};
    fibre.uc_link = &back;
    makecontext(&fibre, spin_in_fibre, 0);
    return swapcontext(&back, &fibre);
}

static int run_with_wild_registers(void)
{
    static uint64_t circle[2];
    circle[0] = (uintptr_t)circle;
    circle[1] = (uintptr_t)spin_first;
    const uint64_t values[] = {0, 3, UINT64_MAX - 7, (uintptr_t)circle, (uintptr_t)spin_first};
    for (size_t i = 0; !board->must_end; i++)
        spin_with_registers(SHORT_SPIN, values[i % COUNT_OF(values)],
                            values[i / COUNT_OF(values) % COUNT_OF(values)]);
    return 0;
}

TEST_OF_EACH_METHOD(sampler_harm, no_stack_is_too_small_or_too_strange)
{
    /* The sanitizer warns of swapcontext. */
    if (!SANITIZED)
        expect_unharmed(run_on_small_stack, 10);
    expect_unharmed(run_with_wild_registers, 60);
}

/* ---- Beginnings and ends ---- */

enum { BUSY_THREADS = 6, CHOSEN_STATUS = 7 };

static void *exec_when_told(void *unused)
{
    spin_to_the_end();
    execl("/bin/sh", "sh", "-c", "exit 7", NULL);
    return unused;
}

static int exit_among_busy_threads(void)
{
    for (int i = 0; i < BUSY_THREADS; i++)
        start_thread(spin_in_thread);
    spin_to_the_end();
    return CHOSEN_STATUS;
}

static int exec_among_busy_threads(void)
{
    for (int i = 0; i < BUSY_THREADS; i++)
        start_thread(spin_in_thread);
    start_thread(exec_when_told);
    spin_first(UINT64_MAX);
    return 1;
}

/* With more threads than cores, some are nearly always traced. */
TEST_OF_EACH_METHOD(sampler_harm, an_exit_or_an_exec_keeps_its_status)
{
    for (int i = 0, status = 0; i < 12; i++) {
        board->must_end = false;
        pid_t pid = sampled_start(i % 2 ? exit_among_busy_threads : exec_among_busy_threads);
        sampled_await(pid, 3);
        board->must_end = true;
        waitpid(pid, &status, 0);
        cr_assert(WIFEXITED(status) && WEXITSTATUS(status) == CHOSEN_STATUS, "0x%x", (unsigned)status);
    }
    cr_expect(sampler_stop(&sampler));
}

static int wait_for_the_end(void *unused)
{
    (void)unused;
    for (int i = 0; i < 20 && !board->must_end; i++)
        nap();
    return CHOSEN_STATUS;
}

/* While its child has its memory, a thread cannot be stopped. */
static int vfork_beside_busy_thread(void)
{
    static _Alignas(16) char stack[1 << 16];
    start_thread(spin_in_thread);
    for (int status = 0; !board->must_end;) {
        pid_t child = clone(wait_for_the_end, stack + sizeof stack, CLONE_VFORK | SIGCHLD, NULL);
        if (waitpid(child, &status, 0) != child || WEXITSTATUS(status) != CHOSEN_STATUS)
            return 1;
    }
    return 0;
}

TEST_OF_EACH_METHOD(sampler_harm, a_thread_in_vfork_holds_up_no_other)
{
    expect_unharmed(vfork_beside_busy_thread, 40);
}

TEST_OF_EACH_METHOD(sampler_harm, the_sampler_may_die_at_any_moment)
{
    for (int i = 0; i < 10; i++) {
        board->must_end = false;
        board->numbers[0] = 0;
        pid_t pids[] = {sampled_start(signal_itself), sampled_start(exit_among_busy_threads)};
        /* A program that had yet to ask would find no sampler. */
        sampled_await(pids[0], 2);
        sampled_await(pids[1], 1);
        /* Once it is stopped, it keeps whatever threads it holds until it dies. */
        kill(sampler.pid, SIGSTOP);
        nap();
        kill(sampler.pid, SIGKILL);
        cr_expect_not(sampler_stop(&sampler));
        sampled_end(pids[0]);
        int status = 0;
        waitpid(pids[1], &status, 0);
        cr_assert(WIFEXITED(status) && WEXITSTATUS(status) == CHOSEN_STATUS, "0x%x", (unsigned)status);
        sampled_restart(0);
    }
}

TEST_OF_EACH_METHOD(sampler_harm, the_sampler_ends_with_the_command)
{
    /* The program must not inherit the command's end of the channel, as it would not after an exec. */
    pid_t pid = fork();
    if (pid == 0) {
        close(sampler.channel);
        sampled_ask();
        _exit(wait_briefly_again_and_again());
    }
    sampled_await(pid, 5);
    close(sampler.channel);
    int status = -1;
    cr_expect(waitpid(sampler.pid, &status, 0) == sampler.pid && status == 0);
    sampler = (struct sampler){0};
    sampled_end(pid);
}

/* ---- Permission ---- */

static void expect_trouble(pid_t pid, const char *words)
{
    struct raw_samples samples = {0};
    for (; !samples.trouble || !samples.nanoseconds; nap()) {
        raw_samples_free(&samples);
        samples = sampled_read(pid);
    }
    cr_expect(strstr(samples.trouble, words), "%s", samples.trouble);
    cr_expect_eq(samples.unseen_nanoseconds, samples.nanoseconds);
    raw_samples_free(&samples);
}

static int forbid_tracing(void)
{
    prctl(PR_SET_DUMPABLE, 0);
    sampled_ask();
    return spin_to_the_end();
}

TEST_OF_EACH_METHOD(sampler_harm, it_needs_no_privilege_and_says_when_ptrace_is_denied)
{
    sampled_give_up_privilege();
    pid_t denying = sampled_fork(forbid_tracing);
    expect_trouble(denying, "ptrace is not allowed");
    expect_unharmed(spin_to_the_end, 5);
    sampled_end(denying);
}

static int run_under_debugger(void)
{
    ptrace(PTRACE_TRACEME, 0, NULL, NULL);
    sampled_ask();
    return spin_to_the_end();
}

Test(sampler_harm_stops, a_debugger_is_named_and_left_alone)
{
    pid_t pid = sampled_fork(run_under_debugger);
    expect_trouble(pid, "a debugger or tracer (process ");
    sampled_end(pid);
}

Test(sampler_harm_ticks, a_program_under_a_debugger_is_sampled)
{
    pid_t pid = sampled_fork(run_under_debugger);
    sampled_await(pid, 20);
    sampled_end(pid);
    cr_expect_geq(sampled_count(pid), 20);
}

static int spin_and_notice_stops(void)
{
    spin_to_the_end();
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    /* Each stop would count as a sleep. A page fault may too. */
    return usage.ru_nvcsw > 10;
}

static int start_child_that_does_not_ask(void)
{
    pid_t child = fork();
    if (child == 0)
        _exit(spin_and_notice_stops());
    spin_to_the_end();
    int status = -1;
    waitpid(child, &status, 0);
    return status != 0;
}

TEST_OF_EACH_METHOD(sampler_harm, a_process_that_has_not_asked_is_never_stopped)
{
    expect_unharmed(start_child_that_does_not_ask, 50);
}

Test(sampler_harm_ticks, no_thread_is_stopped)
{
    expect_unharmed(spin_and_notice_stops, 100);
}
