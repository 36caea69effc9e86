/* The journal, from the module's writer to the command's reader. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"
#include "fake_module.h"
#include "fuzz/targets.h"
#include "lib/scripts.h"

TestSuite(journal, .init = enter_scratch, .fini = leave_scratch, .timeout = 120);

#define APP_JOURNAL "app" JOURNAL_ENDING
#define INCOMPLETE "the results of app are incomplete: "

static size_t count_events(const struct journal_file *file)
{
    size_t count = 0;
    struct journal_entry entry;
    for (size_t position = 0; journal_next(file, &position, &entry);)
        count++;
    return count;
}

/* The one journal must hold that many events. `loss` is the error that it gives, or NULL. */
static void expect_journal(size_t events, const char *loss)
{
    struct journals journals = read_journals();
    inlay_error error = {0};
    cr_assert_eq(journals.count, 1);
    size_t found = count_events(journals.processes);
    cr_expect_eq(found, events, "%zu events, not %zu", found, events);
    cr_expect_eq(journals_are_complete(&journals, &error), !loss);
    cr_expect_str_eq(error.message, loss ? loss : "");
    journals_free(&journals);
}

static const char *loss_by(struct strings *strings, int cause)
{
    return strings_format(strings, INCOMPLETE "%s", strerror(cause));
}

static void add_method(struct journal *journal, const char *name)
{
    fake_event(journal, (struct event){.kind = METHOD_OPTIMISED}, name, NULL);
}

static void expect_next(const struct journal_file *file, size_t *position, struct event expected,
                        const char *first, const char *second)
{
    struct journal_entry entry;
    cr_assert(journal_next(file, position, &entry));
    expected.text_size = entry.event.text_size;
    cr_expect_arr_eq(&entry.event, &expected, sizeof expected);
    cr_expect_str_eq(entry.texts[0], first);
    cr_expect_str_eq(entry.texts[1], second);
}

Test(journal, events_read_back)
{
    struct event refusal = {.kind = CALL_REFUSED, .source = INLAY_BY_RULE, .node = 3, .rule = 4, .offset = 5};
    struct event method = {.kind = METHOD_DEBUG, .node = UINT32_MAX, .flags = 1, .variant = 2};
    struct journal journal;
    fake_process_begin(&journal, "app");
    fake_event(&journal, refusal, "Größe\n", "too large");
    fake_event(&journal, refusal, "", "no callee");
    fake_event(&journal, method, NULL, NULL);
    journal_append(&journal, &(struct batch){0});
    fake_event(&journal, method, "App:Main()", NULL);
    fake_process_end(&journal);

    struct journals journals = read_journals();
    const struct journal_file *file = journals.processes;
    cr_assert(journals.count == 1 && journals.hooked == 1);
    cr_expect(file->is_hooked && file->pid == getpid());
    cr_expect_str_eq(file->stem, "./app");
    cr_expect_str_eq(file->program, "app");
    cr_expect_str_eq(file->version, "1.2.3");
    size_t position = 0;
    expect_next(file, &position, (struct event){.kind = PROCESS_HOOKED}, "app", "1.2.3");
    expect_next(file, &position, refusal, "Größe\n", "too large");
    expect_next(file, &position, refusal, "", "no callee");
    expect_next(file, &position, method, "", "");
    expect_next(file, &position, method, "App:Main()", "");
    journals_free(&journals);
    expect_journal(5, NULL);
}

Test(journal, processes_come_in_order_and_say_whether_they_were_hooked)
{
    struct journal hooked, left_alone;
    fake_process_begin(&hooked, "2");
    fake_process_begin_with(&left_alone, "1", (struct event){.kind = PROCESS_LEFT_ALONE, .flags = 6});
    fake_process_end(&hooked);
    fake_process_end(&left_alone);
    write_file("2" SAMPLES_ENDING, inl_span("no journal"));

    struct journals journals = read_journals();
    cr_assert(journals.count == 2 && journals.hooked == 1);
    cr_expect(!journals.processes[0].is_hooked && journals.processes[0].why_left_alone == 6);
    cr_expect(journals.processes[1].is_hooked);
    journals_free(&journals);
}

Test(journal, outlives_a_process_that_is_killed)
{
    struct journal journal;
    fake_process_begin(&journal, "app");
    pid_t writer = fork();
    if (writer == 0) {
        add_method(&journal, "App:Main()");
        raise(SIGKILL);
    }
    cr_assert_eq(waitpid(writer, NULL, 0), writer);
    fake_process_end(&journal);
    expect_journal(2, NULL);
}

Test(journal, grows_by_small_events_and_by_huge_ones)
{
    LOCAL_STRINGS(strings);
    enum { EVENTS = 20000, HUGE_EVERY = 7000, HUGE_SIZE = 1 << 20 };
    struct journal journal;
    fake_process_begin(&journal, "app");
    for (uint32_t i = 1; i <= EVENTS; i++)
        add_method(&journal, strings_format(strings, "%0*u", i % HUGE_EVERY ? 1 : HUGE_SIZE, i));
    fake_process_end(&journal);

    struct journals journals = read_journals();
    struct journal_entry entry;
    size_t number = 0, wrong = 0;
    for (size_t position = 0; journal_next(journals.processes, &position, &entry); number++)
        wrong += strtoul(entry.texts[0], NULL, 10) != number;
    cr_expect_eq(wrong, 0);
    journals_free(&journals);
    expect_journal(1 + EVENTS, NULL);
}

enum { THREADS = 4, BATCHES = 20000 };

struct writer {
    pthread_t thread;
    struct journal *journal;
    uint32_t number;
};

static void *write_batches(void *argument)
{
    const struct writer *writer = argument;
    for (uint32_t i = 0; i < BATCHES; i++) {
        struct batch batch = {0};
        struct event event = {.kind = CALL_HONOURED, .node = writer->number, .offset = i};
        batch_add(&batch, event, (const char *[EVENT_TEXTS]){"callee", "reason"});
        event.kind = METHOD_OPTIMISED;
        batch_add(&batch, event, (const char *[EVENT_TEXTS]){0});
        journal_append(writer->journal, &batch);
    }
    return NULL;
}

Test(journal, keeps_each_threads_batches_whole_and_in_order)
{
    struct journal journal;
    struct writer writers[THREADS];
    fake_process_begin(&journal, "app");
    for (uint32_t i = 0; i < THREADS; i++) {
        writers[i] = (struct writer){.journal = &journal, .number = i};
        cr_assert_eq(pthread_create(&writers[i].thread, NULL, write_batches, &writers[i]), 0);
    }
    for (size_t i = 0; i < THREADS; i++)
        pthread_join(writers[i].thread, NULL);
    fake_process_end(&journal);

    struct journals journals = read_journals();
    struct journal_entry call, method;
    uint32_t next[THREADS] = {0};
    size_t position = 0, wrong = 0;
    cr_assert(journal_next(journals.processes, &position, &call));
    while (journal_next(journals.processes, &position, &call) &&
           journal_next(journals.processes, &position, &method))
        wrong += call.event.kind != CALL_HONOURED || method.event.kind != METHOD_OPTIMISED ||
                 call.event.node != method.event.node ||
                 call.event.offset != next[call.event.node % THREADS]++;
    cr_expect_eq(wrong, 0);
    journals_free(&journals);
    expect_journal(1 + 2 * THREADS * BATCHES, NULL);
}

/* Returns the old limit. Exceeding the new one kills the test with SIGXFSZ. */
static rlim_t limit_file_size(rlim_t bytes)
{
    struct rlimit limit;
    cr_assert(signal(SIGXFSZ, SIG_DFL) != SIG_ERR && getrlimit(RLIMIT_FSIZE, &limit) == 0);
    cr_assert_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes, limit.rlim_max}), 0);
    return limit.rlim_cur;
}

Test(journal, stops_for_good_at_the_limit_on_file_size)
{
    LOCAL_STRINGS(strings);
    enum { LIMIT = 200000 };
    struct journal journal;
    rlim_t old = limit_file_size(LIMIT);
    fake_process_begin(&journal, "app");
    size_t appended = 0;
    for (; !journal.header.write_error && appended < LIMIT; appended++)
        add_method(&journal, "App:Main()");
    limit_file_size(old);
    add_method(&journal, "App:AfterTheGap()");
    fake_process_end(&journal);

    cr_expect_gt(appended, 1000);
    /* It has the process's own event, and lacks the one that failed. */
    expect_journal(appended, loss_by(strings, EFBIG));
}

Test(journal, that_is_truncated_harms_no_writer_and_is_a_loss)
{
    struct journal journal;
    fake_process_begin(&journal, "app");
    cr_assert_eq(truncate(APP_JOURNAL, 0), 0);
    add_method(&journal, "App:Main()");
    fake_process_end(&journal);

    struct journals journals = read_journals();
    inlay_error error;
    cr_expect_not(journals_are_complete(&journals, &error));
    journals_free(&journals);
}

Test(journal, does_not_open_under_a_tiny_limit_on_file_size)
{
    struct journal journal;
    int file = open(APP_JOURNAL, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    rlim_t old = limit_file_size(8);
    bool opened = journal_open(&journal, file, (struct event){.kind = PROCESS_HOOKED}, "app", "1");
    int cause = errno;
    limit_file_size(old);
    close(file);
    cr_expect(!opened && cause == EFBIG);
}

Test(journal, drops_all_of_a_batch_that_ran_out_of_memory)
{
    LOCAL_STRINGS(strings);
    struct journal journal;
    struct batch batch = {0};
    fake_process_begin(&journal, "app");
    batch_add(&batch, (struct event){.kind = CALL_HONOURED}, (const char *[EVENT_TEXTS]){0});
    batch.failed = true;
    journal_append(&journal, &batch);
    fake_process_end(&journal);
    expect_journal(1, loss_by(strings, ENOMEM));
}

Test(journal, reports_the_first_trouble_escaped)
{
    struct journal journal;
    fake_process_begin(&journal, "app");
    journal_trouble(&journal, "disk\x1b full");
    journal_trouble(&journal, "a consequence");
    fake_process_end(&journal);
    expect_journal(3, INCOMPLETE "disk\\x1b full");
}

Test(journal, that_cannot_be_opened_is_a_loss)
{
    LOCAL_STRINGS(strings);
    cr_assert_eq(symlink("nowhere", APP_JOURNAL), 0);
    expect_journal(0,
                   strings_format(strings, "the results of a process are incomplete: %s", strerror(ENOENT)));

    struct journals journals;
    inlay_error error;
    cr_expect_not(journals_read(&journals, "missing", &error));
    cr_expect_str_eq(error.message, "cannot read missing: No such file or directory");
}

enum { SAMPLE_EVENTS = 5 };

/* A small journal, with the place in the file where each event ends. */
struct sample {
    char bytes[512];
    size_t ends[SAMPLE_EVENTS], size;
};

static struct sample sample_journal(void)
{
    static const uint16_t kinds[SAMPLE_EVENTS] = {PROCESS_HOOKED, CALL_STEP, CALL_REFUSED, CALL_HONOURED,
                                                  METHOD_OPTIMISED};
    struct sample sample;
    struct journal journal;
    fake_process_begin(&journal, "app");
    for (size_t i = 0; i < SAMPLE_EVENTS; i++) {
        if (i > 0)
            fake_event(&journal, (struct event){.kind = kinds[i], .node = 1}, "name", "why");
        sample.size = sample.ends[i] = journal.end;
    }
    cr_assert_leq(sample.size, sizeof sample.bytes);
    cr_assert_eq(pread(journal.file, sample.bytes, sizeof sample.bytes, 0), (ssize_t)sample.size);
    fake_process_end(&journal);
    return sample;
}

/* A reader may come, or the writer be killed, in the middle of any write. */
Test(journal, that_ends_inside_a_batch_has_the_earlier_ones)
{
    struct sample sample = sample_journal();
    size_t whole = 0;
    memset(sample.bytes + offsetof(struct journal_header, least_size), 0, sizeof(uint64_t));
    for (size_t size = 0; size <= sample.size; size++) {
        whole += size == sample.ends[whole];
        write_file(APP_JOURNAL, (struct span){sample.bytes, size});
        expect_journal(whole, NULL);
        struct journals journals = read_journals();
        cr_expect_eq(journals.hooked, whole > 0);
        journals_free(&journals);
    }
}

Test(journal, that_is_cut_afterwards_keeps_its_whole_events_and_is_a_loss)
{
    struct sample sample = sample_journal();
    size_t whole = 0;
    for (size_t size = sample.ends[0]; size <= sample.size; size++) {
        whole += size == sample.ends[whole];
        write_file(APP_JOURNAL, (struct span){sample.bytes, size});
        expect_journal(whole, size < sample.size ? INCOMPLETE "the program overwrote its journal" : NULL);
    }
}

Test(journal, whose_stated_size_is_damaged_is_a_loss)
{
    const struct sample sample = sample_journal();
    for (size_t at = 0; at < sizeof(struct batch_header); at++) {
        struct sample damaged = sample;
        damaged.bytes[sample.ends[2] + at] ^= 0x10;
        write_file(APP_JOURNAL, (struct span){damaged.bytes, damaged.size});
        expect_journal(3, INCOMPLETE "the program overwrote its journal");
    }
}

Test(journal, whose_later_events_are_hidden_by_damage_is_a_loss)
{
    struct sample sample = sample_journal();
    memset(sample.bytes + sample.ends[1] + sizeof(struct batch_header), 0xff, sizeof(struct event));
    write_file(APP_JOURNAL, (struct span){sample.bytes, sample.size});
    expect_journal(2, INCOMPLETE "the program overwrote its journal");
}

Test(journal, with_any_byte_damaged_can_still_be_audited)
{
    static const uint8_t values[] = {0, 1, 2, 3, 5, 8, 0x7f, 0xff};
    const struct sample sample = sample_journal();
    for (size_t at = 0; at < sample.size; at++) {
        for (size_t i = 0; i < COUNT_OF(values); i++) {
            struct sample damaged = sample;
            damaged.bytes[at] = (char)values[i];
            fuzz_reader("journal", (const uint8_t *)damaged.bytes, damaged.size);
        }
    }
}
