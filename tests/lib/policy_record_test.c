/* What a recording holds, and what it survives. */
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/contents.h"
#include "policy_host.h"
#include "scripts.h"

static char path[] = P_tmpdir "/inlay-recording-XXXXXX";
static inlay_error error;

static void create_file(void)
{
    cr_assert_eq(close(mkstemp(path)), 0);
}

static void remove_file(void)
{
    remove(path);
}

TestSuite(policy_record, .init = create_file, .fini = remove_file);

static inlay_recorder *open_recorder(uint64_t flags)
{
    inlay_recorder *recorder;
    cr_assert_eq(inlay_recorder_open(&recorder, path, NULL, flags, &error), INLAY_OK, "%s", error.message);
    return recorder;
}

static void refuse_warning(void *user, const inlay_error *warning)
{
    (void)user;
    cr_expect_fail("%s", warning->message);
}

static inlay_table *load(void)
{
    inlay_table *table;
    inlay_options options = {.warn = refuse_warning};
    cr_assert_eq(inlay_table_load(&table, path, &options, &error), INLAY_OK, "%s", error.message);
    return table;
}

static inlay_table *finish(struct host *host)
{
    cr_assert_eq(inlay_compilation_end(&host->compilation, &error), INLAY_OK, "%s", error.message);
    cr_assert_eq(inlay_recorder_close(host->policy.recorder, &error), INLAY_OK, "%s", error.message);
    return load();
}

static void sketch(struct buffer *out, const inlay_table *table, inlay_node parent)
{
    for (inlay_node node = inlay_node_child(table, parent); node; node = inlay_node_next(table, node)) {
        inlay_entry entry = inlay_node_entry(table, node);
        inl_buffer_printf(out, "%u%s", entry.method.token, entry.flags & INLAY_FAILED ? "!" : "(");
        sketch(out, table, node);
        inl_buffer_text(out, entry.flags & INLAY_FAILED ? "" : ")");
    }
}

/* "1(2()3!)" is root 1, which inlined 2 and failed to inline 3. Frees the table. */
static void expect_trees(inlay_table *table, const char *expected)
{
    struct buffer text = {0};
    sketch(&text, table, INLAY_SCRIPT);
    cr_expect_str_eq(inl_buffer_string(&text), expected);
    inl_buffer_free(&text);
    inlay_table_free(table);
}

static inlay_status record_leaf(inlay_recorder *recorder, uint32_t token)
{
    inlay_policy policy = {.recorder = recorder};
    inlay_call root = host_call(token);
    inlay_compilation compilation;
    inlay_compilation_begin(&compilation, &policy, &root, NULL);
    return inlay_compilation_end(&compilation, &error);
}

Test(policy_record, only_finished_attempts_below_successes_in_the_order_they_began)
{
    struct host host = {.policy.recorder = open_recorder(0)};
    host_start(&host, NULL);
    inlay_attempt inlined = host_attempt(&host, NULL, 2);
    inlay_attempt failed = host_attempt(&host, NULL, 3);
    inlay_attempt unfinished = host_attempt(&host, NULL, 4);
    inlay_attempt candidate = host_attempt(&host, NULL, 5);
    const inlay_attempt *parents[] = {&candidate, &unfinished, &failed, &inlined};
    for (size_t i = 0; i < 4; i++) {
        inlay_attempt child = host_attempt(&host, parents[i], 6);
        inlay_attempt grandchild = host_attempt(&host, &child, 7);
        host_finish(&grandchild, INLAY_NEVER, "no");
        host_finish(&child, INLAY_SUCCESS, NULL);
        inlay_record_attribute(&host.compilation, &child, "key", "value");
    }
    host_finish(&candidate, INLAY_CANDIDATE, NULL);
    inlay_attempt_note(&unfinished, INLAY_SUCCESS, NULL, NULL);
    inlay_attempt_note(&failed, INLAY_FAILURE, "late", NULL);
    inlay_attempt_report(&failed, NULL);
    host_finish(&inlined, INLAY_SUCCESS, NULL);
    expect_trees(finish(&host), "1(2(6(7!))3!)");
    host_stop(&host);
}

Test(policy_record, entries_keep_what_the_host_said)
{
    enum { FLAGS = INLAY_DEVIRTUALIZED | INLAY_GUARDED | INLAY_UNBOXED | INLAY_FORCE_INLINE };
    struct host host = {.policy = {.recorder = open_recorder(0), .name = host_name}};
    inlay_call call = host_call(ROOT);
    call.variant = INLAY_VARIANT_TIER1;
    host_start_root(&host, NULL, call);
    call = host_call(2);
    call.method.id = 0x123456789;
    call.il_size = 12;
    call.flags = FLAGS;
    inlay_attempt attempt = host_attempt_call(&host, NULL, call);
    host_finish(&attempt, INLAY_SUCCESS, "a <reason>\n");
    attempt = host_attempt(&host, NULL, 3);
    inlay_record_attribute(&host.compilation, &attempt, "stage", "late");
    host_finish(&attempt, INLAY_FAILURE, "recursive");
    attempt = host_attempt_call(&host, NULL, (inlay_call){.offset = INLAY_UNKNOWN_OFFSET});
    host_finish(&attempt, INLAY_FAILURE, "target not direct");
    attempt = host_attempt_call(&host, NULL, (inlay_call){.handle = host_call(4).handle});
    host_finish(&attempt, INLAY_FAILURE, NULL);
    inlay_record_attribute(&host.compilation, NULL, INLAY_KEY_HOT_SIZE, "42");
    host_expect_events(&host, "");

    inlay_table *table = finish(&host);
    host_expect_events(&host, "signature 1\nsignature 2\nname 3\nsignature 4\n");
    inlay_node node = inlay_node_child(table, INLAY_SCRIPT);
    inlay_entry entry = inlay_node_entry(table, node);
    cr_expect(entry.variant == INLAY_VARIANT_TIER1 &&
              entry.method.hash == inlay_name_hash("Demo.App:M1(int):int"));
    cr_expect_str_eq(inlay_node_value(table, node, INLAY_KEY_HOT_SIZE), "42");

    node = inlay_node_child(table, node);
    entry = inlay_node_entry(table, node);
    cr_expect(entry.method.id == 0x123456789 && entry.offset == 20 && entry.il_size == 12 &&
              entry.flags == FLAGS);
    cr_expect_str_eq(entry.name, "Demo.App:M2(int):int");
    cr_expect_str_eq(entry.reason, "a <reason>\n");

    node = inlay_node_next(table, node);
    entry = inlay_node_entry(table, node);
    cr_expect(entry.method.hash == 0 && entry.flags == INLAY_FAILED);
    cr_expect_str_eq(entry.name, "Demo.App:M3");
    cr_expect_str_eq(inlay_node_value(table, node, "stage"), "late");

    node = inlay_node_next(table, node);
    entry = inlay_node_entry(table, node);
    cr_expect(entry.flags == (INLAY_FAILED | INLAY_UNIDENTIFIED) && entry.offset == INLAY_UNKNOWN_OFFSET);

    entry = inlay_node_entry(table, inlay_node_next(table, node));
    cr_expect_eq(entry.method.hash, inlay_name_hash("Demo.App:M4(int):int"));
    inlay_table_free(table);
    host_stop(&host);
}

Test(policy_record, a_replay_can_be_recorded_with_its_prejit_decision)
{
    struct host host = {.policy.recorder = open_recorder(0)};
    host_start(&host, FOREST("", METHOD(ELEMENT(PrejitDecision, "candidate"),
                                        INLINED(2, "", "") INLINED(9, "", ""))));
    inlay_attempt attempt = host_attempt_prejit(&host);
    inlay_attempt_decide(&attempt, NULL);
    inlay_attempt_report(&attempt, "test");
    for (uint32_t token = 2; token <= 3; token++) {
        attempt = host_attempt(&host, NULL, token);
        if (inlay_attempt_decide(&attempt, NULL) == INLAY_CANDIDATE)
            inlay_attempt_note(&attempt, INLAY_SUCCESS, NULL, NULL);
        inlay_attempt_report(&attempt, "test");
    }
    inlay_table *table = finish(&host);
    inlay_node root = inlay_node_child(table, INLAY_SCRIPT);
    cr_expect_str_eq(inlay_node_value(table, root, INLAY_KEY_PREJIT_DECISION), "candidate");
    cr_expect_str_eq(inlay_node_value(table, root, INLAY_KEY_PREJIT_OBSERVATION), "accepted by log replay");
    expect_trees(table, "1(2()3!)");
    host_stop(&host);
}

Test(policy_record, the_header_is_the_hosts)
{
    struct host host = {0};
    host_start(&host, FOREST(ELEMENT(UnlistedMethods, "jit") "<Attribute Name='mode'>fast</Attribute>",
                             METHOD("", "")));
    inlay_recorder *recorder;
    cr_assert_eq(inlay_recorder_open(&recorder, path, inlay_context_table(host.root), 0, NULL), INLAY_OK);
    host_stop(&host);
    cr_expect_eq(inlay_recorder_close(recorder, NULL), INLAY_OK);
    inlay_table *table = load();
    cr_expect_eq(inlay_node_entry(table, INLAY_SCRIPT).unlisted_methods, INLAY_FALLBACK_HOST);
    cr_expect_str_eq(inlay_node_value(table, INLAY_SCRIPT, "mode"), "fast");
    expect_trees(table, "");
}

Test(policy_record, an_abandoned_or_faulty_compilation_costs_only_its_own_record)
{
    struct host host = {.policy.recorder = open_recorder(0)};
    host_start(&host, NULL);
    inlay_attempt attempt = host_attempt(&host, NULL, 2);
    host_finish(&attempt, INLAY_SUCCESS, NULL);
    cr_expect_eq(record_leaf(host.policy.recorder, 3), INLAY_OK);
    host_stop(&host);

    host_start(&host, NULL);
    inlay_record_attribute(&host.compilation, NULL, "", "no key");
    cr_expect_neq(inlay_compilation_end(&host.compilation, NULL), INLAY_OK);

    host_start_root(&host, NULL, host_call(4));
    expect_trees(finish(&host), "3()4()");
}

static inlay_status record_chain(inlay_recorder *recorder, int depth)
{
    struct host host = {.policy.recorder = recorder};
    host_start(&host, NULL);
    inlay_attempt attempt;
    for (int i = 0; i < depth; i++) {
        attempt = host_attempt(&host, i ? &attempt : NULL, 2);
        host_finish(&attempt, INLAY_SUCCESS, NULL);
    }
    return inlay_compilation_end(&host.compilation, NULL);
}

Test(policy_record, a_tree_too_deep_to_load_is_cut_and_says_so)
{
    inlay_recorder *recorder = open_recorder(0);
    cr_expect_eq(record_chain(recorder, INLAY_MAX_DEPTH + 5), INLAY_ERROR_LIMIT);
    cr_expect_eq(record_chain(recorder, INLAY_MAX_DEPTH), INLAY_OK);
    cr_expect_eq(inlay_recorder_close(recorder, NULL), INLAY_OK);
    inlay_table *table = load();
    cr_expect_eq(inlay_table_sizes(table).nodes, 1 + 2 * (1 + INLAY_MAX_DEPTH));
    inlay_node cut = inlay_node_child(table, INLAY_SCRIPT);
    cr_expect_str_eq(inlay_node_value(table, cut, INLAY_KEY_OVER_LIMIT),
                     "calls are nested deeper than the limit of 1000");
    cr_expect_null(inlay_node_value(table, inlay_node_next(table, cut), INLAY_KEY_OVER_LIMIT));
    inlay_table_free(table);
}

Test(policy_record, a_text_that_is_too_long_is_left_out_and_its_method_stays)
{
    static char text[INLAY_MAX_TEXT + 2];
    memset(text, 'x', sizeof text - 1);
    struct host host = {.policy.recorder = open_recorder(0)};
    host_start(&host, NULL);
    inlay_attempt attempt = host_attempt(&host, NULL, 2);
    host_finish(&attempt, INLAY_SUCCESS, text);
    inlay_record_attribute(&host.compilation, NULL, "note", text);
    cr_expect_eq(inlay_compilation_end(&host.compilation, NULL), INLAY_ERROR_LIMIT);
    cr_expect_eq(inlay_recorder_close(host.policy.recorder, NULL), INLAY_OK);
    inlay_table *table = load();
    cr_expect_eq(inlay_table_sizes(table).nodes, 3);
    cr_expect_str_eq(inlay_node_value(table, inlay_node_child(table, INLAY_SCRIPT), INLAY_KEY_OVER_LIMIT),
                     "a name or value is longer than the limit of 65536 bytes");
    inlay_table_free(table);
}

Test(policy_record, appending_recorders_share_a_file_and_another_starts_afresh)
{
    inlay_recorder *first = open_recorder(INLAY_APPEND);
    cr_expect_eq(record_leaf(first, 1), INLAY_OK);
    inlay_recorder *second = open_recorder(INLAY_APPEND);
    cr_expect_eq(record_leaf(first, 2), INLAY_OK);
    cr_expect_eq(record_leaf(second, 3), INLAY_OK);
    cr_expect_eq(inlay_recorder_close(second, NULL), INLAY_OK);
    cr_expect_eq(record_leaf(first, 4), INLAY_OK);
    cr_expect_eq(inlay_recorder_close(first, NULL), INLAY_OK);
    expect_trees(load(), "1()2()3()4()");

    cr_expect_eq(inlay_recorder_close(open_recorder(0), NULL), INLAY_OK);
    expect_trees(load(), "");
}

static inlay_status record_rich_method(inlay_recorder *recorder)
{
    struct host host = {.policy = {.recorder = recorder, .name = host_name}};
    host_start(&host, NULL);
    inlay_attempt attempt = host_attempt(&host, NULL, 2);
    host_finish(&attempt, INLAY_SUCCESS, "a <reason> & more");
    inlay_record_attribute(&host.compilation, &attempt, INLAY_KEY_POLICY, "DefaultPolicy");
    inlay_record_attribute(&host.compilation, &attempt, "m_CodeSize", "4");
    inlay_record_attribute(&host.compilation, NULL, "key", "value");
    inlay_status status = inlay_compilation_end(&host.compilation, NULL);
    host_stop(&host);
    return status;
}

static inlay_table *header_with_everything(void)
{
    return load_bytes(inl_span(FOREST(ELEMENT(UnlistedCalls, "jit") "<Attribute Name='a'>b</Attribute>" RULE(
                                          "A:B", "", "inline"),
                                      "")),
                      0)
        .table;
}

static off_t file_size(void)
{
    struct stat file;
    cr_assert_eq(stat(path, &file), 0);
    return file.st_size;
}

static inlay_table *load_despite_warnings(void)
{
    inlay_table *table;
    cr_assert_eq(inlay_table_load(&table, path, NULL, &error), INLAY_OK, "%s", error.message);
    return table;
}

/* A kill leaves any prefix of what the process wrote, so truncating stands in for it at every byte. */
Test(policy_record, a_shared_recording_loads_wherever_one_writer_is_killed)
{
    inlay_table *header = header_with_everything();
    for (off_t lost = strlen(">\n"), written = lost; lost <= written; lost++) {
        cr_assert_eq(truncate(path, 0), 0);
        inlay_recorder *survivor = open_recorder(INLAY_APPEND);
        cr_assert_eq(record_leaf(survivor, 3), INLAY_OK);
        off_t start = file_size();
        inlay_recorder *victim;
        cr_assert_eq(inlay_recorder_open(&victim, path, header, INLAY_APPEND, NULL), INLAY_OK);
        cr_assert_eq(record_rich_method(victim), INLAY_OK);
        cr_assert_eq(inlay_recorder_close(victim, NULL), INLAY_OK);
        written = file_size() - start;
        cr_assert_eq(truncate(path, start + written - lost), 0);

        expect_trees(load_despite_warnings(), "3()");
        cr_assert_eq(record_leaf(survivor, 4), INLAY_OK);
        cr_assert_eq(inlay_recorder_close(survivor, NULL), INLAY_OK);
        expect_trees(load_despite_warnings(), "3()4()");
    }
    inlay_table_free(header);
}

Test(policy_record, other_damage_to_a_shared_recording_is_an_error)
{
    inlay_recorder *recorder = open_recorder(INLAY_APPEND);
    cr_assert_eq(record_rich_method(recorder), INLAY_OK);
    cr_assert_eq(record_leaf(recorder, 3), INLAY_OK);
    cr_assert_eq(inlay_recorder_close(recorder, NULL), INLAY_OK);
    static const char *const targets[] = {"<Method>", "</Token>", "<Inlines>", "</Inline>", "</Inlines>"};
    for (size_t i = 0; i < sizeof targets / sizeof *targets; i++) {
        struct contents file;
        cr_assert_eq(inl_contents_open(&file, path, true, NULL), INLAY_OK);
        memset(memmem(file.data, file.size, targets[i], strlen(targets[i])), ' ', strlen(targets[i]));
        struct loaded loaded = load_bytes((struct span){file.data, file.size}, 0);
        cr_expect_eq(loaded.error.status, INLAY_ERROR_FORMAT, "it loads without %s", targets[i]);
        loaded_free(&loaded);
        inl_contents_release(&file);
    }
}

Test(policy_record, a_killed_process_leaves_every_finished_method)
{
    inlay_recorder *recorder = open_recorder(0);
    pid_t child = fork();
    cr_assert_geq(child, 0);
    if (child == 0) {
        record_leaf(recorder, 1);
        record_leaf(recorder, 2);
        raise(SIGKILL);
    }
    waitpid(child, NULL, 0);
    expect_trees(load(), "1()2()");
    inlay_recorder_close(recorder, NULL);
}

Test(policy_record, a_full_disk_is_reported_and_leaves_a_whole_script)
{
    inlay_recorder *recorder = open_recorder(0);
    cr_assert_eq(record_leaf(recorder, 1), INLAY_OK);
    struct stat file;
    struct rlimit before;
    cr_assert(stat(path, &file) == 0 && getrlimit(RLIMIT_FSIZE, &before) == 0);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){(rlim_t)file.st_size + 20, before.rlim_max});
    inlay_status status = record_leaf(recorder, 2);
    setrlimit(RLIMIT_FSIZE, &before);
    cr_expect_eq(status, INLAY_ERROR_IO);
    cr_expect(strstr(error.message, path) && strstr(error.message, "cannot write"), "%s", error.message);
    cr_expect_eq(record_leaf(recorder, 3), INLAY_ERROR_IO);
    cr_expect_eq(inlay_recorder_close(recorder, NULL), INLAY_ERROR_IO);
    expect_trees(load(), "1()");
}

Test(policy_record, a_closed_pipe_is_an_error_and_no_signal)
{
    signal(SIGPIPE, SIG_DFL);
    cr_assert(remove(path) == 0 && mkfifo(path, 0600) == 0);
    int reader = open(path, O_RDONLY | O_NONBLOCK);
    inlay_recorder *recorder = open_recorder(0);
    close(reader);
    cr_expect_eq(record_leaf(recorder, 1), INLAY_ERROR_IO);
    cr_expect_eq(inlay_recorder_close(recorder, NULL), INLAY_ERROR_IO);
}

Test(policy_record, a_file_that_cannot_be_written_is_refused_at_once)
{
    static const char *const cases[][2] = {{"/", "/: cannot open: Is a directory"},
                                           {"/dev/full", "/dev/full: cannot write: No space left on device"}};
    for (size_t i = 0; i < 2; i++) {
        inlay_recorder *recorder;
        cr_expect_eq(inlay_recorder_open(&recorder, cases[i][0], NULL, 0, &error), INLAY_ERROR_IO);
        cr_expect_str_eq(error.message, cases[i][1]);
        cr_expect_null(recorder);
        cr_expect_eq(inlay_recorder_close(recorder, NULL), INLAY_OK);
    }
}
