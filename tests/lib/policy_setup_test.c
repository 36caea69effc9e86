/* Starting and finishing a policy in one call each. */
#include <criterion/criterion.h>
#include <stdlib.h>
#include <unistd.h>

#include "inlay.h"

static char script[] = P_tmpdir "/inlay-script-XXXXXX", recording[] = P_tmpdir "/inlay-recording-XXXXXX";
static inlay_error error;

static void create_files(void)
{
    FILE *file = fdopen(mkstemp(script), "w");
    fputs("version: 1\nattributes: {id-scheme: toy-1}\nmethods: [{id: 0x7, calls: []}]\n", file);
    cr_assert_eq(fclose(file), 0);
    cr_assert_eq(close(mkstemp(recording)), 0);
    unsetenv("INLAY_SCRIPT");
    unsetenv("INLAY_RECORD");
    unsetenv("INLAY_STRICT");
}

static void remove_files(void)
{
    remove(script);
    remove(recording);
}

TestSuite(policy_setup, .init = create_files, .fini = remove_files);

/* Compiles the script's one method, and returns its verdict. */
static uint32_t run_host(const inlay_setup *setup)
{
    inlay_policy policy = {0};
    cr_assert_eq(inlay_start(&policy, setup, &error), INLAY_OK, "%s", error.message);
    inlay_compilation compilation;
    uint32_t verdict =
        inlay_compilation_begin(&compilation, &policy, &(inlay_call){.method.id = 7}, NULL).verdict;
    cr_assert_eq(inlay_compilation_end(&compilation, &error), INLAY_OK, "%s", error.message);
    cr_assert_eq(inlay_finish(&policy, &error), INLAY_OK, "%s", error.message);
    cr_expect(!policy.engine && !policy.recorder);
    return verdict;
}

static void expect_recording(uint32_t methods, const char *key, const char *value)
{
    inlay_table *table;
    cr_assert_eq(inlay_table_load(&table, recording, NULL, &error), INLAY_OK, "%s", error.message);
    cr_expect_eq(inlay_table_sizes(table).nodes, 1 + methods);
    cr_expect_eq(inlay_node_entry(table, INLAY_SCRIPT).unlisted_methods, INLAY_FALLBACK_HOST);
    cr_expect_str_eq(inlay_node_value(table, INLAY_SCRIPT, key), value);
    inlay_table_free(table);
}

Test(policy_setup, without_variables_nothing_is_opened)
{
    inlay_policy policy = {0};
    cr_expect_eq(inlay_start(&policy, NULL, NULL), INLAY_OK);
    cr_expect(!policy.engine && !policy.recorder && !policy.flags);
    cr_expect_eq(inlay_finish(&policy, NULL), INLAY_OK);
}

Test(policy_setup, processes_share_the_recording_that_the_command_names)
{
    setenv("INLAY_SCRIPT", script, 1);
    setenv("INLAY_RECORD", recording, 1);
    inlay_setup setup = {.attributes = (inlay_attribute[]){{"version", "3"}, {"absent", NULL}, {0}}};
    cr_expect_eq(run_host(&setup), INLAY_INLINE);
    cr_expect_eq(run_host(&setup), INLAY_INLINE);
    expect_recording(2, "version", "3");

    setenv("INLAY_STRICT", "1", 1);
    inlay_policy policy = {.flags = INLAY_VERBOSE_LOG};
    cr_assert_eq(inlay_start(&policy, NULL, NULL), INLAY_OK);
    cr_expect_eq(policy.flags, INLAY_VERBOSE_LOG | INLAY_STRICT);
    cr_expect_eq(inlay_start(&policy, NULL, NULL), INLAY_ERROR_MISUSE);
    cr_expect_eq(inlay_finish(&policy, NULL), INLAY_OK);
}

Test(policy_setup, a_script_is_recorded_again_in_its_own_scheme_if_the_host_knows_it)
{
    setenv("INLAY_SCRIPT", "/nonexistent", 1);
    inlay_options options = {.id_scheme = "toy-2\ntoy-1"};
    inlay_setup setup = {.script = script, .recording = recording, .options = &options};
    cr_expect_eq(run_host(&setup), INLAY_INLINE);
    expect_recording(1, INLAY_KEY_ID_SCHEME, "toy-1");

    options.id_scheme = "toy-12\ntoy";
    cr_expect_eq(run_host(&setup), INLAY_UNLISTED);
    expect_recording(1, INLAY_KEY_ID_SCHEME, "toy-12");
}

Test(policy_setup, a_failure_names_the_file_and_changes_nothing)
{
    inlay_policy policy = {0};
    inlay_setup setup = {.script = script, .recording = "/nonexistent/recording.xml"};
    cr_expect_eq(inlay_start(&policy, &setup, &error), INLAY_ERROR_IO);
    cr_expect(strstr(error.message, setup.recording), "%s", error.message);
    cr_expect(!policy.engine && !policy.recorder);
}
