/*
 * Files that users have stored must open for good. Those in tests/data/stored are never changed or written
 * again; a new version of a format gets a new file.
 */
#include "forms.h"

#include <criterion/criterion.h>
#include <limits.h>
#include <stdlib.h>

#include "base/contents.h"
#include "image_reader.h"
#include "support/exercise.h"

#define STORED SAMPLES_DIR "/../stored/"

static struct contents contents_of(const char *path)
{
    struct contents contents = {0};
    inlay_error error;
    cr_assert_eq(inl_contents_open(&contents, path, true, &error), INLAY_OK, "%s", error.message);
    return contents;
}

/* Takes the outline over. */
static void expect_outline(char *outline, const char *path)
{
    struct contents expected = contents_of(path);
    cr_expect(inl_span_is((struct span){expected.data, expected.size - strlen("\n")}, outline), "got:\n%s",
              outline);
    inl_contents_release(&expected);
    free(outline);
}

/* No two siblings in these files match one query, so each entry must find itself. */
static void expect_calls_found(inlay_context parent)
{
    const inlay_table *table = inlay_context_table(parent);
    inlay_node call = inlay_node_child(table, inlay_context_node(parent));
    for (; call != INLAY_NONE; call = inlay_node_next(table, call)) {
        inlay_entry entry = inlay_node_entry(table, call);
        inlay_context found = inlay_find(parent, entry.method, entry.offset);
        if (entry.flags & INLAY_UNIDENTIFIED) {
            cr_expect_eq(found.verdict, INLAY_UNLISTED);
            continue;
        }
        cr_assert_eq(inlay_context_node(found), call);
        cr_expect_eq(found.verdict, entry.flags & INLAY_FAILED ? INLAY_NOINLINE : INLAY_INLINE);
        expect_calls_found(found);
    }
}

/* Takes the table over. This fails if the index has changed and its version has not. */
static void expect_entries_found(inlay_table *table)
{
    inlay_engine *engine = NULL;
    cr_assert_eq(inlay_open_table(&engine, table, NULL, NULL), INLAY_OK);
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root)) {
        inlay_entry entry = inlay_node_entry(table, root);
        inlay_context found = inlay_begin(engine, entry.method, entry.variant);
        cr_expect_eq(inlay_context_node(found), entry.flags & INLAY_UNIDENTIFIED ? INLAY_NONE : root);
        if (found.verdict == INLAY_INLINE)
            expect_calls_found(found);
        inlay_end(found);
    }
    inlay_close(engine);
}

/* Takes the table over. */
static void expect_version_1(inlay_table *table)
{
    expect_outline(forms_outline(table), STORED "v1.expected");
    expect_entries_found(table);
}

static inlay_table *load_without_warnings(const char *path)
{
    struct heard heard;
    inlay_options options = forms_listening(&heard, 0);
    inlay_table *table = NULL;
    inlay_error error;
    cr_assert_eq(inlay_table_load(&table, path, &options, &error), INLAY_OK, "%s", error.message);
    cr_expect_eq(heard.count, 0, "%s", heard.text);
    return table;
}

static void expect_file_opens(const char *path)
{
    expect_version_1(load_without_warnings(path));
}

Test(stored, xml)
{
    expect_file_opens(STORED "v1.xml");
}

Test(stored, yaml)
{
    expect_file_opens(STORED "v1.yaml");
}

Test(stored, yaml_with_profiles)
{
    inlay_table *table = load_without_warnings(STORED "v2.yaml");
    expect_outline(forms_outline(table), STORED "v2.expected");
    expect_entries_found(table);
}

Test(stored, a_sidecar_without_profiles_is_written_as_it_was)
{
    inlay_table *table = load_without_warnings(STORED "v1.xml");
    struct buffer written = forms_write(table, INLAY_FORMAT_YAML, NULL);
    struct contents stored = contents_of(STORED "v1.yaml");
    cr_expect(inl_span_is((struct span){stored.data, stored.size}, written.data), "got:\n%s", written.data);
    inl_contents_release(&stored);
    inl_buffer_free(&written);
    inlay_table_free(table);
}

Test(stored, image, .disabled = __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__)
{
    expect_file_opens(STORED "v1.inlay");
}

static uint32_t verdict_on_unlisted_call(inlay_engine *engine, const char *root_name)
{
    inlay_policy policy = {.engine = engine};
    inlay_compilation compilation;
    inlay_call root = {.method.hash = inlay_name_hash(root_name)};
    inlay_compilation_begin(&compilation, &policy, &root, NULL);
    uint32_t verdict = inlay_attempt_preview(&compilation, NULL, &(inlay_call){.method.hash = 1}).verdict;
    inlay_compilation_abandon(&compilation);
    return verdict;
}

/* A script that a release wrote, and its verdicts on a call that it does not list. */
struct release_script {
    const char *stem, *root;
    uint32_t in_root, in_other_method;
};

static void expect_release_script(const struct release_script *script, const char *ending)
{
    char path[PATH_MAX], expected[PATH_MAX];
    snprintf(path, sizeof path, STORED "%s.%s", script->stem, ending);
    snprintf(expected, sizeof expected, STORED "%s.expected", script->stem);
    inlay_table *table = load_without_warnings(path);
    expect_outline(forms_outline(table), expected);
    expect_entries_found(table);

    inlay_engine *engine = NULL;
    cr_assert_eq(inlay_open(&engine, path, NULL, NULL), INLAY_OK);
    cr_expect_eq(verdict_on_unlisted_call(engine, script->root), script->in_root, "%s", path);
    cr_expect_eq(verdict_on_unlisted_call(engine, "Other:Method()"), script->in_other_method, "%s", path);
    inlay_close(engine);
}

Test(stored, what_each_release_wrote_keeps_its_content_and_meaning)
{
    static const struct release_script scripts[] = {
        {"1.0.0/dotnet-1", "Shop:Total(IPrice,int):int", INLAY_NOINLINE, INLAY_UNLISTED},
        {"1.1.0/dotnet-2", "Shop:Total(IPrice,int):int", INLAY_NOINLINE, INLAY_UNLISTED},
        {"1.1.0/llvm-1", "total", INLAY_NOINLINE, INLAY_UNLISTED},
        {"1.0.0/no-fallback", "Shop:Main():int", INLAY_NOINLINE, INLAY_NOINLINE},
        {"1.1.0/no-fallback", "Shop:Main():int", INLAY_NOINLINE, INLAY_NOINLINE},
        /* Rules alone leave the rest to the compiler, whichever release converted them. */
        {"1.0.0/rules", "Shop:Main():int", INLAY_UNLISTED, INLAY_UNLISTED},
        {"1.1.0/rules", "Shop:Main():int", INLAY_UNLISTED, INLAY_UNLISTED},
    };
    for (size_t i = 0; i < sizeof scripts / sizeof *scripts; i++) {
        expect_release_script(&scripts[i], "xml");
        expect_release_script(&scripts[i], "yaml");
        if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
            expect_release_script(&scripts[i], "inlay");
    }
}

Test(stored, the_specification_reads_the_stored_image)
{
    struct contents image = contents_of(STORED "v1.inlay");
    expect_outline(image_reader_outline(image.data, image.size), STORED "v1.expected");
    inl_contents_release(&image);
}

Test(stored, the_specification_reads_any_new_image)
{
    for (unsigned seed = 0; seed < 200; seed++) {
        inlay_table *table = forms_random_script(seed);
        struct buffer image = forms_write(table, INLAY_FORMAT_IMAGE, NULL);
        char *expected = forms_outline(table);
        char *actual = image_reader_outline(image.data, image.size);
        cr_assert(strcmp(actual, expected) == 0, "seed %u gave:\n%s\nnot:\n%s", seed, actual, expected);
        free(actual);
        free(expected);
        inl_buffer_free(&image);
        inlay_table_free(table);
    }
}

/* The header up to its list of sections, and that list for an image with no index. */
struct bare_header {
    char magic_order_and_version[16];
    uint64_t checksum, file_size;
    uint32_t index_version, section_count;
    struct {
        uint64_t position, size, checksum;
    } sections[4];
};

Test(stored, another_program_may_leave_the_index_out, .disabled = __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__)
{
    struct contents stored = contents_of(STORED "v1.inlay");
    struct bare_header header;
    struct buffer bare = {0};
    memcpy(&header, stored.data, sizeof header);
    inl_buffer_append_zeros(&bare, sizeof header);
    for (size_t i = 0; i < 4; i++) {
        const char *section = stored.data + header.sections[i].position;
        inl_buffer_append_zeros(&bare, -bare.size % 64);
        header.sections[i].position = bare.size;
        inl_buffer_append(&bare, section, header.sections[i].size);
    }
    header.file_size = bare.size;
    header.index_version = 0;
    header.section_count = 4;
    memcpy(bare.data, &header, sizeof header);
    reseal_image(bare.data, bare.size);

    expect_version_1(forms_read((struct span){bare.data, bare.size}, NULL));
    inl_buffer_free(&bare);
    inl_contents_release(&stored);
}
