/* CoreCLR's own way of reading must get inlay's verdicts out of the forms that are written for it. */
#include "bench/file_scan.h"
#include "forms.h"

#include <criterion/criterion.h>
#include <stdlib.h>

struct scanned {
    struct buffer bytes;
    struct file_scan scan;
};

static struct scanned scan_of(const inlay_table *table, bool hex)
{
    struct scanned scanned = {forms_write(table, hex ? INLAY_FORMAT_JIT_HEX : INLAY_FORMAT_JIT_DECIMAL, NULL),
                              {NULL, hex}};
    scanned.scan.file = fmemopen(scanned.bytes.data, scanned.bytes.size, "r");
    cr_assert_not_null(scanned.scan.file);
    for (const char *line = scanned.bytes.data; *line; line = strchr(line, '\n') + 1)
        cr_assert_lt(strcspn(line, "\n"), 255);
    return scanned;
}

static void release(struct scanned *scanned)
{
    fclose(scanned->scan.file);
    inl_buffer_free(&scanned->bytes);
}

/* Few keys, so that duplicates abound. */
enum { KEYS = 4, MAX_NODES = 60, DEPTH_ASKED = 4 };
static const struct file_scan_call keys[KEYS] = {{0x06000001, 0xf793b2d0, 0},
                                                 {0x06000001, 0x10, 0},
                                                 {0x0600000a, 0x10, 0},
                                                 {0x0600000a, 0x10, INLAY_UNKNOWN_OFFSET}};

static inlay_method method_of(struct file_scan_call call)
{
    return (inlay_method){.token = call.token, .hash = call.hash};
}

static inlay_table *crowded_script(unsigned seed)
{
    static const char *const texts[] = {NULL, "</Method>", "\n<Inlines>\n", "<Inlines />"};
    char long_name[300] = {0};
    memset(long_name, 'x', sizeof long_name - 1);
    inlay_builder *builder = NULL;
    inlay_node nodes[MAX_NODES] = {INLAY_SCRIPT};
    cr_assert_eq(inlay_builder_new(&builder, NULL), INLAY_OK);
    for (int i = 1; i < MAX_NODES; i++) {
        struct file_scan_call call = keys[rand_r(&seed) % KEYS];
        inlay_entry entry = {.method = method_of(call), .offset = call.offset, .reason = texts[i % 4]};
        entry.name = i % 3 ? texts[i % 4] : long_name;
        entry.flags = rand_r(&seed) % 4 ? 0 : INLAY_FAILED;
        cr_assert_eq(inlay_builder_add(builder, nodes[rand_r(&seed) % i], &entry, &nodes[i], NULL), INLAY_OK);
    }
    inlay_table *table = NULL;
    cr_assert_eq(inlay_builder_finish(builder, &table, NULL), INLAY_OK);
    return table;
}

/* Asks about every key below every inline, as a compilation would, and counts the inlines. */
static unsigned compare_below(struct file_scan scan, long root, inlay_context parent,
                              struct file_scan_call *path, size_t depth)
{
    unsigned inlines = 0;
    for (size_t i = 0; i < KEYS && depth < DEPTH_ASKED; i++) {
        path[depth] = keys[i];
        inlay_context site = inlay_find(parent, method_of(keys[i]), keys[i].offset);
        bool accepted = root != FILE_SCAN_ABSENT && file_scan_inlines(scan, root, path, depth + 1);
        cr_assert_eq(accepted, site.verdict == INLAY_INLINE);
        if (accepted)
            inlines += 1 + compare_below(scan, root, site, path, depth + 1);
    }
    return inlines;
}

Test(jit_write, the_scanner_agrees_with_lookup_on_random_forests)
{
    unsigned inlines = 0;
    for (unsigned seed = 0; seed < 200; seed++) {
        inlay_table *table = crowded_script(seed);
        struct scanned scanned = scan_of(table, seed % 2);
        inlay_engine *engine = NULL;
        cr_assert_eq(inlay_open_table(&engine, table, NULL, NULL), INLAY_OK);
        for (size_t i = 0; i < KEYS; i++) {
            struct file_scan_call path[DEPTH_ASKED];
            inlay_context root = inlay_begin(engine, method_of(keys[i]), 0);
            inlines += compare_below(scanned.scan, file_scan_root(scanned.scan, keys[i].token, keys[i].hash),
                                     root, path, 0);
            inlay_end(root);
        }
        inlay_close(engine);
        release(&scanned);
    }
    cr_expect_gt(inlines, 1000);
}

Test(jit_write, the_scanner_reaches_any_depth)
{
    enum { DEPTH = 200 };
    struct file_scan_call path[DEPTH + 1];
    for (size_t i = 0; i <= DEPTH; i++)
        path[i] = (struct file_scan_call){0x06000002, 2, 1};
    inlay_table *table = forms_chain(DEPTH);
    struct scanned scanned = scan_of(table, true);
    long root = file_scan_root(scanned.scan, 0x06000002, 2);
    cr_expect(file_scan_inlines(scanned.scan, root, path, DEPTH));
    cr_expect_not(file_scan_inlines(scanned.scan, root, path, DEPTH + 1));
    release(&scanned);
    inlay_table_free(table);
}

Test(jit_write, warns_once_of_each_thing_that_the_form_cannot_hold)
{
    inlay_table *table = forms_read(
        inl_span("unlisted-methods: jit\n"
                 "rules: [{callee: A}]\n"
                 "methods:\n"
                 "- {name: 'A:B()', calls: [{token: 1}]}\n"
                 "- token: 0x06000001\n"
                 "  hash: 1\n"
                 "  variant: tier1\n"
                 "  calls:\n"
                 "  - {token: 0x06000002, offset: 1, calls: []}\n"
                 "  - {token: 0x06000002, hash: 2, calls: []}\n"
                 "  - {token: 0x06000002, hash: 2, offset: 1, inline: false}\n"
                 "  - token: 0x06000002\n"
                 "    hash: 2\n"
                 "    offset: unknown\n"
                 "    collect-data: true\n"
                 "    calls: [{name: 'Demo.App:Fail()', token: 0x06000005, hash: 0xd8e77170, offset: 9}]\n"
                 "  - {token: 0x06000002, hash: 2, offset: unknown, calls: []}\n"),
        NULL);
    for (int hex = 0; hex < 2; hex++) {
        struct heard heard;
        inlay_options options = forms_listening(&heard, 0);
        struct buffer bytes =
            forms_write(table, hex ? INLAY_FORMAT_JIT_HEX : INLAY_FORMAT_JIT_DECIMAL, &options);
        const char *const *expected = WARNINGS(
            "out: entries without a method token and a hash (2)", "without an IL offset (1)",
            "duplicates (1)", "failed calls (1)", "rules (1)", "fallbacks (3)", "an id or a variant (1)",
            hex ? "that contain other inlines (1)" : "at an unknown offset (1)",
            hex ? NULL : "hash of their name (1)");
        unsigned count = 0;
        for (; expected[count]; count++)
            cr_expect(strstr(heard.text, expected[count]), "no '%s' in: %s", expected[count], heard.text);
        cr_expect_eq(heard.count, count);
        forms_expect(bytes.data, 0,
                     "- 6000001:1\n - 6000002:2 @-1 flags=20\n  Demo.App:Fail() 6000005:d8e77170 @9",
                     NO_WARNINGS);
        inl_buffer_free(&bytes);
    }
    inlay_table_free(table);
}
