#include <stdlib.h>

#include "scripts.h"

TestSuite(builder, .timeout = 120);

static void expect_outline(inlay_table *table, const char *expected)
{
    struct buffer actual = {0};
    outline(table, &actual);
    cr_expect_str_eq(inl_buffer_string(&actual), expected);
    inl_buffer_free(&actual);
    inlay_table_free(table);
}

Test(builder, takes_children_in_any_order)
{
    inlay_builder *builder = new_builder();
    inlay_node first = add_entry(builder, INLAY_SCRIPT, (inlay_entry){.method.token = 1});
    inlay_node second = add_entry(builder, INLAY_SCRIPT, (inlay_entry){.method.token = 2});
    inlay_node call = add_entry(builder, first, (inlay_entry){.method.token = 3, .offset = 9});
    add_entry(builder, second, (inlay_entry){.method.token = 4});
    add_entry(builder, call, (inlay_entry){.method.token = 5, .offset = 7, .flags = INLAY_ANY_OFFSET});
    add_entry(builder, first, (inlay_entry){.method.token = 6, .offset = 2});
    cr_expect_eq(
        inlay_builder_set(builder, call, &(inlay_entry){.method.token = 7, .name = "n", .offset = 8}, NULL),
        INLAY_OK);
    inlay_builder_attribute(builder, second, "b", "old", NULL);
    inlay_builder_attribute(builder, call, "z", "", NULL);
    inlay_builder_attribute(builder, second, "a", "1", NULL);
    inlay_builder_attribute(builder, second, "b", "2", NULL);
    expect_outline(finish_table(builder), "1<7@8'n'{z=}<5> 6@2> 2{a=1}{b=2}<4@0>");
}

/* Each node gets its attributes in runs of `run`, so that some are found by scanning and others are not. */
static inlay_table *set_attributes_twice(uint32_t keys, uint32_t run)
{
    inlay_builder *builder = new_builder();
    inlay_node root = add_entry(builder, INLAY_SCRIPT, (inlay_entry){.method.token = 1});
    inlay_node call = add_entry(builder, root, (inlay_entry){.method.token = 2});
    for (uint32_t first = 0; first < 2 * keys; first += run) {
        for (inlay_node node = INLAY_SCRIPT; node <= call; node++) {
            for (uint32_t i = first; i < first + run; i++) {
                const char key[] = {(char)('z' - i % keys), '\0'}, value[] = {(char)('0' + node), '\0'};
                inlay_builder_attribute(builder, node, key, i < keys ? "old" : value, NULL);
            }
        }
    }
    return finish_table(builder);
}

Test(builder, many_attributes_are_replaced_and_sorted)
{
    enum { KEYS = 40 };
    static const uint32_t runs[] = {1, 8, 16, 20, 2 * KEYS};
    for (size_t run = 0; run < sizeof runs / sizeof *runs; run++) {
        inlay_table *table = set_attributes_twice(KEYS, runs[run]);
        for (inlay_node node = INLAY_SCRIPT; node <= 2; node++) {
            for (uint32_t i = 0; i < KEYS; i++) {
                inlay_attribute attribute = inlay_node_attribute(table, node, i);
                cr_assert_eq(attribute.key[0], (char)('z' - (KEYS - 1) + i));
                cr_assert_eq(attribute.value[0], (char)('0' + node));
            }
            cr_assert_null(inlay_node_attribute(table, node, KEYS).key);
        }
        inlay_table_free(table);
    }
}

Test(builder, a_refused_call_changes_nothing)
{
    static const struct {
        inlay_entry entry;
        inlay_status status;
    } refused[] = {
        {{.name = "App:Main"}, INLAY_ERROR_FORMAT},
        {{.reason = "no identity"}, INLAY_ERROR_FORMAT},
        {{.method.token = 1, .flags = 1 << 20}, INLAY_ERROR_MISUSE},
        {{.method.token = 1, .flags = INLAY_UNIDENTIFIED}, INLAY_ERROR_MISUSE},
        {{.method.token = 1, .unlisted_calls = (inlay_fallback)5}, INLAY_ERROR_MISUSE},
    };
    inlay_builder *builder = new_builder();
    inlay_node root = add_entry(builder, INLAY_SCRIPT, (inlay_entry){.method.token = 9});
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++) {
        cr_expect_eq(inlay_builder_add(builder, root, &refused[i].entry, NULL, NULL), refused[i].status);
        cr_expect_eq(inlay_builder_set(builder, root, &refused[i].entry, NULL), refused[i].status);
    }
    cr_expect_eq(inlay_builder_add(builder, 2, &(inlay_entry){.method.token = 1}, NULL, NULL),
                 INLAY_ERROR_MISUSE);
    cr_expect_eq(inlay_builder_attribute(builder, 2, "k", "v", NULL), INLAY_ERROR_MISUSE);
    cr_expect_eq(inlay_builder_attribute(builder, root, "", "v", NULL), INLAY_ERROR_FORMAT);
    cr_expect_eq(inlay_builder_rule(builder, &(inlay_rule){.verdict = INLAY_INLINE}, NULL),
                 INLAY_ERROR_FORMAT);
    cr_expect_eq(inlay_builder_rule(builder, &(inlay_rule){.callee = "A"}, NULL), INLAY_ERROR_FORMAT);
    expect_outline(finish_table(builder), "9");
}

Test(builder, limits_are_exact)
{
    inlay_builder *builder = new_builder();
    inlay_node node = add_entry(builder, INLAY_SCRIPT, (inlay_entry){.method.token = 1});
    for (int depth = 0; depth < INLAY_MAX_DEPTH; depth++)
        node = add_entry(builder, node, (inlay_entry){.method.token = 1});
    inlay_error error;
    cr_expect_eq(inlay_builder_add(builder, node, &(inlay_entry){.method.token = 1}, NULL, &error),
                 INLAY_ERROR_LIMIT);
    cr_expect_str_eq(error.message, "calls are nested deeper than the limit of 1000");

    static char text[INLAY_MAX_TEXT + 2];
    memset(text, 'a', INLAY_MAX_TEXT + 1);
    cr_expect_eq(inlay_builder_attribute(builder, node, "k", text, NULL), INLAY_ERROR_LIMIT);
    cr_expect_eq(inlay_builder_attribute(builder, node, "k", text + 1, NULL), INLAY_OK);
    cr_expect_eq(inlay_builder_attribute(builder, node, "l", text + 2, NULL), INLAY_OK);

    inlay_table *table = finish_table(builder);
    struct buffer image = image_of(table);
    struct loaded loaded = load_bytes((struct span){image.data, image.size}, 0);
    cr_expect(loaded.table, "%s", loaded.error.message);
    loaded_free(&loaded);
    inl_buffer_free(&image);
    inlay_table_free(table);
}

Test(builder, the_walk_is_safe_past_every_end)
{
    inlay_table *table = finish_table(new_builder());
    cr_expect_eq(inlay_table_sizes(table).nodes, 1);
    for (inlay_node node = 0; node < 2; node++) {
        cr_expect_eq(
            inlay_node_child(table, node) | inlay_node_next(table, node) | inlay_node_parent(table, node), 0);
        cr_expect_null(inlay_node_entry(table, node).name);
        cr_expect_null(inlay_node_value(table, node, "k"));
        cr_expect_null(inlay_node_attribute(table, node, UINT32_MAX).key);
    }
    inlay_table_free(table);
    inlay_table_free(NULL);
    inlay_builder_free(NULL);
}

Test(builder, ids_are_counted_apart_from_keys)
{
    inlay_sizes sizes[2];
    for (uint64_t id = 0; id < 2; id++) {
        inlay_builder *builder = new_builder();
        add_entry(builder, INLAY_SCRIPT, (inlay_entry){.method = {1, 0, id}});
        inlay_table *table = finish_table(builder);
        sizes[id] = inlay_table_sizes(table);
        inlay_table_free(table);
    }
    cr_expect(sizes[0].id_bytes == 0 && sizes[0].key_bytes == sizes[1].key_bytes);
    cr_expect_eq(sizes[1].id_bytes, sizes[1].table_bytes - sizes[0].table_bytes);
}

Test(builder, takes_the_methods_of_whole_tables)
{
#define FIRST                                                                                                \
    "- {name: A(), attributes: {x: one}, calls: [{name: B(), offset: 3, calls: [{name: A(), inline: "        \
    "false}]}]}\n"
#define SECOND(MORE)                                                                                         \
    "- {name: B(), variant: tier1, calls: [{name: C(), reason: one, attributes: {x: B()" MORE "}}]}\n"
    struct loaded first = load_bytes(inl_span("attributes: {left: out}\nmethods:\n" FIRST), 0);
    struct loaded second = load_bytes(inl_span("methods:\n" SECOND("")), 0);
    struct loaded both = load_bytes(inl_span("methods:\n" FIRST SECOND(", y: added")), 0);
    cr_assert(first.table && second.table && both.table, "%s", both.error.message);

    inlay_builder *builder = new_builder();
    uint32_t shift = 0;
    cr_assert_eq(inlay_builder_add_methods(builder, first.table, NULL, NULL), INLAY_OK);
    cr_assert_eq(inlay_builder_add_methods(builder, second.table, &shift, NULL), INLAY_OK);
    inlay_node call = inlay_node_child(second.table, inlay_node_child(second.table, INLAY_SCRIPT));
    cr_assert_eq(inlay_builder_attribute(builder, call + shift, "y", "added", NULL), INLAY_OK);
    inlay_table *joined = finish_table(builder);

    struct buffer got = {0}, expected = {0};
    outline(joined, &got);
    outline(both.table, &expected);
    cr_expect_str_eq(inl_buffer_string(&got), inl_buffer_string(&expected));
    cr_expect_null(inlay_node_value(joined, INLAY_SCRIPT, "left"));
    inl_buffer_free(&got);
    inl_buffer_free(&expected);
    inlay_table_free(joined);
    loaded_free(&first);
    loaded_free(&second);
    loaded_free(&both);
}
