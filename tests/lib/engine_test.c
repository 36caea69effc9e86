#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

#include "scripts.h"

TestSuite(engine, .init = enter_scratch, .fini = leave_scratch, .timeout = 120);

#define SCRIPT(offset) "<Method token='1'><Inline method='2' offset='" #offset "'/></Method>"

static const inlay_method main_method = {.token = 1};
static const inlay_method callee = {.token = 2};

static inlay_engine *open_file(const char *script)
{
    write_file("script.xml", inl_span(script));
    inlay_engine *engine = NULL;
    cr_assert_eq(inlay_open(&engine, "script.xml", NULL, NULL), INLAY_OK);
    return engine;
}

static uint32_t ask(inlay_engine *engine, inlay_method root, inlay_method call, uint32_t offset)
{
    inlay_context context = inlay_begin(engine, root, 0);
    uint32_t verdict = inlay_find(context, call, offset).verdict;
    inlay_end(context);
    return verdict;
}

Test(engine, a_compilation_keeps_its_table_through_reloads_and_close)
{
    inlay_engine *engine = open_file(SCRIPT(5));
    inlay_context outer = inlay_begin(engine, main_method, 0);
    write_file("script.xml", inl_span(SCRIPT(6)));
    cr_assert(mkdir("elsewhere", 0700) == 0 && chdir("elsewhere") == 0);
    for (int i = 0; i < 3; i++)
        cr_assert_eq(inlay_reload(engine, NULL), INLAY_OK);
    inlay_context inner = inlay_begin(engine, main_method, 0);
    inlay_close(engine);

    cr_expect_eq(inlay_find(outer, callee, 5).verdict, INLAY_INLINE);
    cr_expect_eq(inlay_find(outer, callee, 6).verdict, INLAY_UNLISTED);
    inlay_end(outer);
    cr_expect_eq(inlay_find(inner, callee, 6).verdict, INLAY_INLINE);
    inlay_end(inner);
}

static void *end_elsewhere(void *root)
{
    inlay_end(*(inlay_context *)root);
    return NULL;
}

static bool is_mapped(const char *name)
{
    char line[1024];
    bool found = false;
    FILE *maps = fopen("/proc/self/maps", "r");
    cr_assert(maps);
    while (fgets(line, sizeof line, maps))
        found |= strstr(line, name) != NULL;
    fclose(maps);
    return found;
}

Test(engine, the_last_reader_frees_the_table_from_any_thread)
{
    struct loaded loaded = load_bytes(inl_span(SCRIPT(5)), 0);
    cr_assert_eq(inlay_table_save(loaded.table, "shared.inlay", INLAY_FORMAT_IMAGE, NULL, NULL), INLAY_OK);
    loaded_free(&loaded);
    inlay_engine *engine = NULL;
    cr_assert_eq(inlay_open(&engine, "shared.inlay", &(inlay_options){.flags = INLAY_COPY}, NULL), INLAY_OK);
    cr_expect_not(is_mapped("shared.inlay"));
    inlay_close(engine);

    cr_assert_eq(inlay_open(&engine, "shared.inlay", NULL, NULL), INLAY_OK);
    inlay_context unlisted = inlay_begin(engine, callee, 0);
    cr_assert_eq(inlay_reload(engine, NULL), INLAY_OK);
    cr_expect(is_mapped("shared.inlay"));
    pthread_t thread;
    cr_assert(pthread_create(&thread, NULL, end_elsewhere, &unlisted) == 0 &&
              pthread_join(thread, NULL) == 0);
    cr_expect_not(is_mapped("shared.inlay"));
    inlay_close(engine);
}

Test(engine, a_failed_reload_keeps_the_old_table)
{
    static const char *const half_written[] = {"", "<?xml ver", SCRIPT(6) "<Method token='3'>", SCRIPT(x)};
    inlay_engine *engine = open_file(SCRIPT(5));
    cr_expect_not(is_mapped("script.xml"));
    for (size_t i = 0; i < sizeof half_written / sizeof *half_written; i++) {
        write_file("script.xml", inl_span(half_written[i]));
        cr_expect_eq(inlay_reload(engine, NULL), INLAY_ERROR_FORMAT, "%s", half_written[i]);
    }
    cr_assert_eq(remove("script.xml"), 0);
    cr_expect_eq(inlay_reload(engine, NULL), INLAY_ERROR_IO);
    cr_expect_eq(ask(engine, main_method, callee, 5), INLAY_INLINE);
    inlay_close(engine);
}

Test(engine, what_cannot_be_opened_says_why)
{
    inlay_engine *engine = open_text(SCRIPT(5), NULL);
    inlay_error error;
    cr_expect_eq(inlay_reload(engine, &error), INLAY_ERROR_MISUSE);
    inlay_close(engine);

    cr_expect_eq(inlay_open(&engine, "no\nfile", NULL, &error), INLAY_ERROR_IO);
    cr_expect_str_eq(error.message, "no\\x0afile: cannot open: No such file or directory");
    cr_expect_null(engine);
    cr_expect_eq(inlay_open(&engine, ".", NULL, &error), INLAY_ERROR_IO);
    cr_expect_str_eq(error.message, ".: cannot read: Is a directory");
    write_file("empty", inl_span(""));
    cr_expect_eq(inlay_open(&engine, "empty", NULL, &error), INLAY_ERROR_FORMAT);
    cr_expect_str_eq(error.message, "empty: the file is empty");
    cr_expect_eq(inlay_open_memory(&engine, NULL, 0, NULL, NULL), INLAY_ERROR_FORMAT);

    char long_path[3000] = {0};
    memset(long_path, 'x', sizeof long_path - 1);
    cr_expect_eq(inlay_open(&engine, long_path, NULL, &error), INLAY_ERROR_IO);
    cr_expect(strstr(error.message, "xx: cannot open: File name too long"));
    inlay_close(NULL);
}

Test(engine, ids_of_another_scheme_are_ignored)
{
    const char *script = "<InlineForest><Attribute Name='id-scheme'>one</Attribute>"
                         "<Method token='1'><Id>7</Id>"
                         "<Inline offset='5'><Id>8</Id><Name>A:B()</Name></Inline></Method>";
    inlay_method other_root = {1, 0, 70};
    inlay_method other_callee = {0, inlay_name_hash("A:B()"), 80};
    struct buffer warnings = {0};
    inlay_options options = collecting_options(&warnings);

    options.id_scheme = "one";
    inlay_engine *engine = open_text(script, &options);
    cr_expect_eq(ask(engine, (inlay_method){.id = 7}, (inlay_method){.id = 8}, 5), INLAY_INLINE);
    cr_expect_eq(ask(engine, other_root, other_callee, 5), INLAY_UNLISTED);
    cr_expect_eq(warnings.size, 0);
    inlay_close(engine);

    options.id_scheme = "two";
    engine = open_text(script, &options);
    cr_expect_eq(ask(engine, other_root, other_callee, 5), INLAY_INLINE);
    cr_expect_eq(ask(engine, main_method, (inlay_method){.id = 8}, 5), INLAY_UNLISTED);
    cr_expect_str_eq(inl_buffer_string(&warnings),
                     "the script's ids are ignored: their scheme is \"one\" and the host's is \"two\"\n");
    inlay_close(engine);
    inl_buffer_free(&warnings);
}

Test(engine, ignored_ids_still_count_in_a_saved_image)
{
    const char *script =
        "<InlineForest><Attribute Name='id-scheme'>one</Attribute><Method><Id>7</Id></Method>";
    struct loaded plain = load_bytes(inl_span(script), 0);
    struct buffer expected = image_of(plain.table);

    inlay_engine *engine = open_text(script, &(inlay_options){.id_scheme = "two"});
    inlay_context root = inlay_begin(engine, (inlay_method){.id = 7}, 0);
    cr_expect_eq(root.verdict, INLAY_UNLISTED);
    struct buffer saved = image_of(inlay_context_table(root));
    cr_expect(saved.size == expected.size && memcmp(saved.data, expected.data, saved.size) == 0);
    inlay_end(root);
    inlay_close(engine);
    inl_buffer_free(&saved);
    inl_buffer_free(&expected);
    loaded_free(&plain);
}

Test(engine, a_zeroed_context_is_unlisted)
{
    inlay_context none = {0};
    cr_expect_eq(inlay_find(none, callee, 0).verdict, INLAY_UNLISTED);
    cr_expect_not(inlay_root_needs_hash(none, callee, 0));
    cr_expect_null(inlay_context_table(none));
    inlay_end(none);
}
