/* XML, YAML and the image each hold all of a script. */
#include "forms.h"

#include <criterion/criterion.h>
#include <glob.h>
#include <pthread.h>
#include <stdlib.h>

static const inlay_format lossless[] = {INLAY_FORMAT_XML, INLAY_FORMAT_YAML, INLAY_FORMAT_IMAGE};
enum { LOSSLESS_COUNT = sizeof lossless / sizeof *lossless };

static void assert_same_bytes(const inlay_table *a, const inlay_table *b, inlay_format format)
{
    struct buffer first = forms_write(a, format, NULL), second = forms_write(b, format, NULL);
    cr_assert(first.size == second.size && memcmp(first.data, second.data, first.size) == 0, "form %d",
              format);
    inl_buffer_free(&first);
    inl_buffer_free(&second);
}

/* Takes the table over. */
static void assert_survives_every_form(inlay_table *table)
{
    char *expected = forms_outline(table);
    for (size_t i = 0; i < LOSSLESS_COUNT; i++) {
        struct heard heard;
        inlay_options options = forms_listening(&heard, 0);
        struct buffer bytes = forms_write(table, lossless[i], &options);
        inlay_table *again = forms_read((struct span){bytes.data, bytes.size}, &options);
        char *actual = forms_outline(again);
        cr_assert(strcmp(actual, expected) == 0, "form %d gave:\n%s\nnot:\n%s", lossless[i], actual,
                  expected);
        cr_assert_eq(heard.count, 0, "%s", heard.text);
        assert_same_bytes(table, again, INLAY_FORMAT_IMAGE);
        free(actual);
        inlay_table_free(again);
        inl_buffer_free(&bytes);
    }
    free(expected);
    inlay_table_free(table);
}

Test(round_trip, random_forests_with_awkward_text)
{
    for (unsigned seed = 0; seed < 400; seed++)
        assert_survives_every_form(forms_random_script(seed));
}

Test(round_trip, every_sample)
{
    glob_t samples;
    cr_assert_eq(glob(SAMPLES_DIR "/[xtr]*.[xt][mx][lt]", 0, NULL, &samples), 0);
    cr_assert_geq(samples.gl_pathc, 23);
    for (size_t i = 0; i < samples.gl_pathc; i++) {
        inlay_table *table = NULL;
        cr_assert_eq(inlay_table_load(&table, samples.gl_pathv[i], NULL, NULL), INLAY_OK);
        assert_survives_every_form(table);
    }
    globfree(&samples);
}

Test(round_trip, text_at_the_limit_that_is_all_escapes)
{
    char *text = calloc(INLAY_MAX_TEXT + 1, 1);
    cr_assert_not_null(text);
    memset(text, '\xff', INLAY_MAX_TEXT);
    inlay_builder *builder = NULL;
    inlay_table *table = NULL;
    inlay_node node = INLAY_NONE;
    cr_assert_eq(inlay_builder_new(&builder, NULL), INLAY_OK);
    inlay_entry entry = {.method.token = 1, .name = text};
    cr_assert_eq(inlay_builder_add(builder, INLAY_SCRIPT, &entry, &node, NULL), INLAY_OK);
    memset(text, '<', INLAY_MAX_TEXT);
    cr_assert_eq(inlay_builder_attribute(builder, node, text, text, NULL), INLAY_OK);
    cr_assert_eq(inlay_builder_finish(builder, &table, NULL), INLAY_OK);
    free(text);
    assert_survives_every_form(table);
}

static void *convert_chain(void *table)
{
    for (inlay_format format = INLAY_FORMAT_XML; format <= INLAY_FORMAT_JIT_DECIMAL; format++) {
        struct buffer bytes = forms_write(table, format, NULL);
        inlay_table *again = forms_read((struct span){bytes.data, bytes.size}, NULL);
        assert_same_bytes(table, again, INLAY_FORMAT_XML);
        inlay_table_free(again);
        inl_buffer_free(&bytes);
    }
    return NULL;
}

Test(round_trip, the_deepest_script_on_a_small_stack)
{
    inlay_table *table = forms_chain(INLAY_MAX_DEPTH);
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    cr_assert_eq(pthread_attr_setstacksize(&attributes, 256 * 1024), 0);
    cr_assert_eq(pthread_create(&thread, &attributes, convert_chain, table), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
    inlay_table_free(table);
}

Test(round_trip, a_full_disk_is_an_error_in_every_form)
{
    inlay_table *small = forms_chain(1), *large = forms_chain(INLAY_MAX_DEPTH);
    for (inlay_format format = INLAY_FORMAT_XML; format <= INLAY_FORMAT_JIT_DECIMAL; format++) {
        for (int i = 0; i < 2; i++) {
            inlay_error error;
            FILE *full = fopen("/dev/full", "w");
            cr_assert_not_null(full);
            cr_expect_eq(inlay_table_write(i ? large : small, full, "out", format, NULL, &error),
                         INLAY_ERROR_IO);
            cr_expect_str_eq(error.message, "out: cannot write: No space left on device");
            fclose(full);
        }
    }
    cr_expect_eq(inlay_table_write(small, stdout, "out", (inlay_format)5, NULL, NULL), INLAY_ERROR_MISUSE);
    inlay_table_free(small);
    inlay_table_free(large);
}

static void note_progress(void *calls, uint64_t done, uint64_t total)
{
    cr_expect(done > 0 && done <= total);
    ++*(unsigned *)calls;
}

Test(round_trip, long_work_reports_progress)
{
    inlay_table *table = forms_chain(INLAY_MAX_DEPTH);
    unsigned calls = 0;
    inlay_options options = {.progress = note_progress, .user = &calls};
    struct buffer yaml = forms_write(table, INLAY_FORMAT_YAML, &options);
    cr_expect_gt(calls, 0);
    calls = 0;
    inlay_table_free(forms_read((struct span){yaml.data, yaml.size}, &options));
    cr_expect_gt(calls, 0);
    inl_buffer_free(&yaml);
    inlay_table_free(table);
}
