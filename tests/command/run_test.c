/* The runner, called many times and for two programs at once. The programs are shell commands. */
#include "run/run.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/message.h"
#include "fake_module.h"
#include "lib/scripts.h"
#include "run/audit/replay_verdict.h"

/* ---- A host ---- */

static unsigned clean_ups;

static bool prepare_environment(const struct run *run, struct environment *environment, inlay_error *error)
{
    if (run_host_option(run, "preload"))
        return fail(error, "this host cannot preload");
    environment_set(environment, "HOST_MODE", run->request.options.repeatable ? "repeatable" : "default");
    environment_prepend(environment, "USER_LIST", "host", ":");
    environment_unset(environment, "USER_SWITCH");
    return true;
}

static void clean_up(const struct run *run)
{
    cr_expect_eq(access(run->folder, F_OK), 0);
    clean_ups++;
}

static const struct host host = {.name = "fake",
                                 .dialect = &plain_dialect,
                                 .can_be_snapshot = true,
                                 .knows_own_methods = true,
                                 .options = {{.name = "preload"}},
                                 .prepare_environment = prepare_environment,
                                 .clean_up = clean_up};

/* ---- What no run may change ---- */

static char *state_before;

static void print_matches(FILE *out, const char *pattern)
{
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        fprintf(out, "%s\n", found.gl_pathv[i]);
    globfree(&found);
}

static char *own_state(void)
{
    struct text_stream state;
    FILE *out = text_stream_open(&state);
    print_matches(out, "/proc/self/fd/*");
    print_matches(out, "tmp/*");
    mode_t mask = umask(0);
    umask(mask);
    fprintf(out, "umask %o\nchildren %d\n", mask, waitpid(-1, NULL, WNOHANG));
    sigset_t blocked;
    sigprocmask(SIG_BLOCK, NULL, &blocked);
    for (int number = 1; number < NSIG; number++)
        if (sigismember(&blocked, number))
            fprintf(out, "blocked %d\n", number);
    for (char **entry = environ; *entry; entry++)
        fprintf(out, "%.*s %x\n", (int)strcspn(*entry, "="), *entry, inlay_name_hash(*entry));
    return text_stream_close(&state);
}

static void set_input(int file)
{
    cr_assert(file > STDIN_FILENO && dup2(file, STDIN_FILENO) == STDIN_FILENO);
    close(file);
}

static void set_up(void)
{
    set_input(open("/dev/null", O_RDONLY));
    enter_scratch();
    cr_assert(mkdir("tmp", 0700) == 0 && setenv("TMPDIR", "tmp", true) == 0);
    cr_assert(setenv("USER_LIST", "user", true) == 0 && setenv("USER_SWITCH", "on", true) == 0);
    unsetenv(RUN_VARIABLE);
    /* A signal that our caller ignores would stay ignored in the programs. */
    signal(SIGTERM, SIG_DFL);
    state_before = own_state();
}

/* Also checks that the runs have left nothing behind. */
static void free_runs(struct run *runs, size_t count)
{
    LOCAL_STRINGS(strings);
    for (size_t i = 0; i < count; i++)
        run_free(&runs[i]);
    const char *state = strings_keep(strings, own_state());
    cr_expect(strcmp(state, state_before) == 0, "the state was\n%sand is\n%s", state_before, state);
}

TestSuite(run, .init = set_up, .fini = leave_scratch, .timeout = 120);

/* ---- Runs ---- */

#define PROGRAM(...)                                                                                         \
    (struct run)                                                                                             \
    {                                                                                                        \
        .request = {.host = &host, .program = (char *[]){__VA_ARGS__, NULL}, .child_mode = CHILD_CAPTURED }  \
    }
#define SHELL(command) PROGRAM("sh", "-c", command)

static void expect_exit(const struct run *run, int status, const char *output)
{
    cr_assert(run->started && !run->has_trouble, "%s", run->trouble.message);
    cr_expect(WIFEXITED(run->result.status) && WEXITSTATUS(run->result.status) == status, "status %#x",
              run->result.status);
    cr_expect(!run->result.timed_out && !run->interruption);
    const struct printed *printed = &run->result.printed[STREAM_OUTPUT];
    cr_expect_str_eq(printed->text ? printed->text : "", output);
    cr_expect_eq(printed->size, strlen(output));
}

static void expect_killed(const struct run *run, int signal, bool timed_out)
{
    cr_assert(run->started && !run->has_trouble, "%s", run->trouble.message);
    cr_expect(WIFSIGNALED(run->result.status) && WTERMSIG(run->result.status) == signal, "status %#x",
              run->result.status);
    cr_expect_eq(run->result.timed_out, timed_out);
}

static void expect_trouble(const struct run *run, bool started, const char *message)
{
    cr_expect(run->has_trouble && run->started == started);
    cr_expect(strstr(run->trouble.message, message), "%s", run->trouble.message);
}

Test(run, gives_each_of_many_runs_its_own_status_and_output)
{
    LOCAL_STRINGS(strings);
    for (int i = 0; i < 20; i++) {
        char command[64];
        snprintf(command, sizeof command, "cat; echo out %d; echo err >&2; exit %d", i, i);
        struct run run = SHELL(command);
        run_programs(&run, 1);
        expect_exit(&run, i, strings_format(strings, "out %d\n", i));
        cr_expect_str_eq(run.result.printed[STREAM_ERROR].text, "err\n");
        cr_expect(run.journals.count == 0 && run.missed.count == 0);
        free_runs(&run, 1);
    }
    cr_expect_eq(clean_ups, 20);
}

Test(run, attends_a_program_many_times)
{
    for (int i = 0; i < 5; i++) {
        struct run run = SHELL("exit 3");
        run.request.child_mode = CHILD_ATTENDED;
        run_programs(&run, 1);
        expect_exit(&run, 3, "");
        free_runs(&run, 1);
    }
}

Test(run, runs_two_programs_at_once_each_in_its_own_environment)
{
    LOCAL_STRINGS(strings);
    /* Neither end of a named pipe opens without the other. */
    cr_assert_eq(mkfifo("meeting", 0600), 0);
    for (int i = 0; i < 5; i++) {
        struct run runs[] = {
            SHELL("echo hello >meeting; echo $HOST_MODE $USER_LIST ${USER_SWITCH-unset} $INLAY_RUN; exit 1"),
            SHELL("cat meeting; echo $HOST_MODE $INLAY_RUN; exit 2")};
        runs[1].request.options.repeatable = true;
        run_programs(runs, 2);
        expect_exit(&runs[0], 1, strings_format(strings, "default host:user unset %s\n", runs[0].folder));
        expect_exit(&runs[1], 2, strings_format(strings, "hello\nrepeatable %s\n", runs[1].folder));
        cr_expect(runs[0].folder[0] == '/' && strcmp(runs[0].folder, runs[1].folder) != 0);
        free_runs(runs, 2);
    }
}

Test(run, gives_the_programs_none_of_its_descriptors)
{
    /* NOLINTNEXTLINE(cert-env33-c): this is what any child inherits from the test */
    cr_assert_eq(system("ls /proc/self/fd >inherited </dev/null"), 0);
    char compare[] = "ls /proc/self/fd | diff inherited -";
    struct run runs[] = {SHELL(compare), SHELL(compare)};
    run_programs(runs, 2);
    expect_exit(&runs[0], 0, "");
    expect_exit(&runs[1], 0, "");
    free_runs(runs, 2);
}

/* Only lower bounds and comparisons that hold however busy the machine is. */
Test(run, times_each_program_alone)
{
    struct run runs[] = {
        SHELL("until test -e done; do sleep 0.1; done; sleep 0.5"),
        SHELL("sh -c 'until read -r _ _ _ _ _ _ _ _ _ _ _ _ _ user system _ </proc/$$/stat &&"
              " test $((user + system)) -ge 30; do :; done'; touch done")};
    run_programs(runs, 2);
    expect_exit(&runs[0], 0, "");
    expect_exit(&runs[1], 0, "");
    const struct process_result *idle = &runs[0].result, *busy = &runs[1].result;
    cr_expect(busy->cpu_seconds >= 0.29 && idle->cpu_seconds < busy->cpu_seconds, "%g and %g",
              busy->cpu_seconds, idle->cpu_seconds);
    cr_expect(busy->wall_seconds > 0.1 && idle->wall_seconds > busy->wall_seconds + 0.1, "%g and %g",
              busy->wall_seconds, idle->wall_seconds);
    free_runs(runs, 2);
}

Test(run, stops_only_the_program_that_is_late)
{
    /* No timeout, and the longest that the command accepts. */
    static const double timeouts[] = {0, 1e6};
    cr_assert_eq(mkfifo("held", 0600), 0);
    for (size_t i = 0; i < COUNT_OF(timeouts); i++) {
        struct run runs[] = {SHELL("echo before; exec sleep 100 >held"), SHELL("cat held; echo after")};
        runs[0].request.timeout = 1;
        runs[1].request.timeout = timeouts[i];
        run_programs(runs, 2);
        expect_killed(&runs[0], SIGTERM, true);
        cr_expect_str_eq(runs[0].result.printed[STREAM_OUTPUT].text, "before\n");
        cr_expect_geq(runs[0].result.wall_seconds, 1);
        expect_exit(&runs[1], 0, "after\n");
        free_runs(runs, 2);
    }
}

Test(run, kills_a_late_program_that_ignores_the_request_to_end)
{
    struct run run = PROGRAM("sleep", "100");
    run.request.timeout = 0.01;
    signal(SIGTERM, SIG_IGN);
    run_programs(&run, 1);
    expect_killed(&run, SIGKILL, true);
    free_runs(&run, 1);
}

Test(run, tells_a_crash_from_a_timeout)
{
    struct run run = SHELL("kill -KILL $$");
    run.request.timeout = 1000;
    run_programs(&run, 1);
    expect_killed(&run, SIGKILL, false);
    free_runs(&run, 1);
}

Test(run, stops_both_programs_when_the_command_is_signalled)
{
    struct run runs[] = {PROGRAM("sleep", "100"), SHELL("kill -TERM $PPID; exec sleep 100")};
    run_programs(runs, 2);
    for (size_t i = 0; i < 2; i++) {
        expect_killed(&runs[i], SIGTERM, false);
        cr_expect_eq(runs[i].interruption, SIGTERM);
    }
    free_runs(runs, 2);
}

Test(run, keeps_all_of_a_long_output_and_both_ends_of_a_huge_one)
{
    struct run runs[] = {SHELL("head -c 1000000 /dev/zero"),
                         SHELL("echo start; head -c 70000000 /dev/zero; echo end")};
    run_programs(runs, 2);
    const struct printed *whole = runs[0].result.printed, *huge = runs[1].result.printed;
    cr_expect(whole->size == 1000000 && !whole->middle);
    cr_assert(huge->size >= 32 << 20 && huge->size <= 64 << 20 && huge->middle, "%zu", huge->size);
    cr_expect_str_eq(huge->text, "start\n");
    cr_expect_str_eq(huge->text + huge->size - 4, "end\n");
    free_runs(runs, 2);
}

/* ---- Input ---- */

/* Runs the command twice at once, and then does so again. */
static void expect_every_run_to_print(const char *command, const char *output)
{
    for (int i = 0; i < 2; i++) {
        struct run runs[] = {SHELL((char *)command), SHELL((char *)command)};
        run_programs(runs, 2);
        for (size_t side = 0; side < 2; side++) {
            expect_exit(&runs[side], 0, output);
            run_free(&runs[side]);
        }
    }
}

Test(run, gives_every_run_all_that_is_piped_in)
{
    /* NOLINTNEXTLINE(cert-env33-c): a producer of more than a pipe holds */
    FILE *producer = popen("seq 100000 | tee numbers", "re");
    set_input(dup(fileno(producer)));
    expect_every_run_to_print("head -n 2", "1\n2\n");
    expect_every_run_to_print("cat >$$; cmp $$ numbers && wc -l <$$", "100000\n");
    pclose(producer);
}

Test(run, gives_every_run_what_comes_from_a_socket)
{
    int ends[2];
    cr_assert(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 && write(ends[1], "text", 4) == 4);
    close(ends[1]);
    set_input(ends[0]);
    expect_every_run_to_print("cat", "text");
}

Test(run, gives_every_run_the_rest_of_a_redirected_file_as_a_file)
{
    write_file("data", inl_span("read rest"));
    set_input(open("data", O_RDONLY));
    lseek(STDIN_FILENO, 5, SEEK_SET);
    expect_every_run_to_print("test -f /dev/stdin && cat", "rest");
}

Test(run, neither_waits_for_nor_takes_input_that_no_program_reads)
{
    int ends[2];
    cr_assert_eq(pipe2(ends, O_CLOEXEC), 0);
    set_input(ends[0]);
    expect_every_run_to_print("echo done", "done\n");
    cr_assert_eq(write(ends[1], "next\n", 5), 5);
    expect_every_run_to_print("sleep 0.05", "");
    close(ends[1]);
    char left[8] = "";
    cr_expect_eq(read(STDIN_FILENO, left, sizeof left), 5);
}

Test(run, gives_no_input_in_place_of_a_terminal)
{
    int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    cr_assert(terminal >= 0 && unlockpt(terminal) == 0);
    set_input(open(ptsname(terminal), O_RDWR | O_NOCTTY));
    expect_every_run_to_print("wc -c", "0\n");
}

/* ---- Trouble ---- */

Test(run, gets_a_status_even_if_its_caller_ignores_children)
{
    struct run run = PROGRAM("false");
    signal(SIGCHLD, SIG_IGN);
    run_programs(&run, 1);
    expect_exit(&run, 1, "");
    cr_expect_eq(signal(SIGCHLD, SIG_DFL), SIG_IGN);
    free_runs(&run, 1);
}

Test(run, says_which_program_could_not_be_executed)
{
    write_file("data", inl_span("text"));
    struct run runs[] = {PROGRAM("./missing"), PROGRAM("echo", "fine"), PROGRAM("./data")};
    run_programs(runs, 3);
    cr_expect(!runs[0].started && !runs[0].has_trouble && runs[0].result.start_error == ENOENT);
    cr_expect_eq(WEXITSTATUS(runs[0].result.status), 127);
    expect_exit(&runs[1], 0, "fine\n");
    cr_expect(!runs[2].started && runs[2].result.start_error == EACCES);
    cr_expect_eq(WEXITSTATUS(runs[2].result.status), 126);
    free_runs(runs, 3);
}

Test(run, starts_neither_program_if_one_cannot_be_prepared)
{
    for (size_t bad = 0; bad < 2; bad++) {
        struct run runs[] = {PROGRAM("touch", "started"), PROGRAM("touch", "started")};
        runs[bad].request.options.of_host[0] = "";
        run_programs(runs, 2);
        expect_trouble(&runs[0], false, "this host cannot preload");
        expect_trouble(&runs[1], false, "this host cannot preload");
        free_runs(runs, 2);
    }
    cr_expect(access("started", F_OK) != 0 && clean_ups == 0);
}

Test(run, never_blames_a_program_for_a_lack_of_descriptors)
{
    struct rlimit usual;
    cr_assert_eq(getrlimit(RLIMIT_NOFILE, &usual), 0);
    int first_free = dup(STDERR_FILENO);
    close(first_free);
    bool ran = false;
    unsigned troubles = 0;
    for (rlim_t limit = (rlim_t)first_free + 2; !ran; limit++) {
        struct run runs[] = {PROGRAM("true"), PROGRAM("true")};
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit, usual.rlim_max});
        run_programs(runs, 2);
        setrlimit(RLIMIT_NOFILE, &usual);
        ran = runs[0].started && runs[1].started;
        troubles += !ran;
        for (size_t i = 0; i < 2; i++) {
            if (runs[i].started)
                expect_exit(&runs[i], 0, "");
            else if (runs[i].result.start_error != EMFILE)
                expect_trouble(&runs[i], false, strerror(EMFILE));
        }
        free_runs(runs, 2);
    }
    cr_expect_gt(troubles, 0);
}

Test(run, audits_each_program_against_its_own_script)
{
    struct journal journal;
    fake_process_begin(&journal, "app");
    fake_event(&journal, (struct event){.kind = METHOD_OPTIMISED, .node = 1}, NULL, NULL);
    fake_process_end(&journal);
    struct loaded met = load_bytes(inl_span("methods: [{name: Main(), calls: []}]"), 0);
    struct loaded unmet = load_bytes(inl_span("methods: [{name: Main(), calls: [{name: Leaf()}]}]"), 0);

    struct run runs[] = {SHELL("cp app.journal $INLAY_RUN; ls $INLAY_RUN"),
                         SHELL("cp app.journal $INLAY_RUN; grep -c Leaf $INLAY_RUN/" SCRIPT_FILE)};
    runs[0].request.script = met.table;
    runs[1].request.script = unmet.table;
    runs[0].request.options.audits = runs[1].request.options.audits = true;
    run_programs(runs, 2);
    expect_exit(&runs[0], 0, "app.journal\n" SCRIPT_FILE "\n" SETTINGS_FILE "\n");
    expect_exit(&runs[1], 0, "1\n");
    cr_expect(runs[0].journals.hooked == 1 &&
              !(replay_judge(&runs[0], met.table).faults & ~(unsigned)REPLAY_NOT_COVERED));
    cr_expect(runs[1].audit.counts[FOUND_UNREACHED] == 1 &&
              replay_judge(&runs[1], unmet.table).faults & REPLAY_TREES_DIFFER);
    free_runs(runs, 2);
    loaded_free(&met);
    loaded_free(&unmet);
}

Test(run, keeps_one_programs_lost_results_apart_from_its_status_and_from_the_other)
{
    struct journal journal;
    fake_process_begin(&journal, "app");
    journal_trouble(&journal, "the disk is full");
    fake_process_end(&journal);
    struct run runs[] = {SHELL("cp app.journal $INLAY_RUN"), PROGRAM("true")};
    run_programs(runs, 2);
    expect_trouble(&runs[0], true, "the results of app are incomplete: the disk is full");
    cr_expect_eq(runs[0].result.status, 0);
    expect_exit(&runs[1], 0, "");
    free_runs(runs, 2);
}
