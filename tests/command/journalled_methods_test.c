/* A recording, from the nodes in a journal to a table. */
#include "base/memory.h"
#include "fake_module.h"
#include "lib/scripts.h"
#include "run/journalled_methods.h"

TestSuite(journalled_methods, .init = enter_scratch, .fini = leave_scratch);

struct node_with_texts {
    struct recorded_node node;
    const char *texts[5]; /* they end at the first NULL */
};

static void add_event(struct journal *journal, enum event_kind kind, const struct node_with_texts *nodes,
                      size_t count)
{
    struct batch batch = {0};
    size_t event = batch_open(&batch, &(struct event){.kind = (uint16_t)kind}, sizeof(struct event));
    for (size_t i = 0; i < count; i++) {
        size_t node = batch_open(&batch, &nodes[i].node, sizeof nodes[i].node);
        for (const char *const *text = nodes[i].texts; *text; text++)
            batch_add_text(&batch, *text);
        batch_close(&batch, node);
    }
    batch_close(&batch, event);
    journal_append(journal, &batch);
}

static const struct node_with_texts first_method[] = {
    {{.token = 1, .name_number = 2, .place = INLAY_VARIANT_TIER1, .il_size = 30},
     {"A:Main()", "", "key", "value"}},
    {{.token = 2, .id = 0xb, .name_number = 1, .place = 4, .depth = 1}, {"A:Get()", "small"}},
    {{.token = 3, .name_number = 3, .place = 1, .flags = INLAY_FAILED, .depth = 2}, {"A:Log", "large"}},
    {{.token = 2, .id = 0xb, .name_number = 1, .place = 9, .depth = 1}, {"", "small"}},
};

/* The table of a journal that has first_method, and then these nodes. `problem` is its error, or NULL. */
static inlay_table *build_with(const struct node_with_texts *nodes, size_t count, const char *problem)
{
    struct journal journal;
    remove("app" JOURNAL_ENDING);
    fake_process_begin(&journal, "app");
    fake_event(&journal, (struct event){.kind = RECORDING_BEGUN}, "mode", "test");
    add_event(&journal, METHOD_RECORDED, first_method, COUNT_OF(first_method));
    add_event(&journal, METHOD_RECORDED, nodes, count);
    fake_process_end(&journal);

    struct journals journals = read_journals();
    inlay_table *table;
    inlay_error error = {0};
    cr_expect_eq(journalled_methods_build(&table, journals.processes, &error), !problem);
    cr_expect_str_eq(error.message, problem ? problem : "");
    journals_free(&journals);
    cr_assert(table);
    return table;
}

Test(journalled_methods, are_the_script_that_their_text_would_be)
{
    const struct node_with_texts second[] = {
        {{.token = 2, .id = 0xb, .name_number = 1}, {"", ""}},
        {{.place = 5, .flags = INLAY_FAILED, .depth = 1}, {"", "unknown"}},
    };
    inlay_table *table = build_with(second, COUNT_OF(second), NULL);
    inlay_builder *builder = new_builder();
    const inlay_entry script = {.unlisted_methods = INLAY_FALLBACK_HOST,
                                .unlisted_calls = INLAY_FALLBACK_NOINLINE};
    inlay_builder_set(builder, INLAY_SCRIPT, &script, NULL);
    inlay_builder_attribute(builder, INLAY_SCRIPT, "mode", "test", NULL);
    inlay_node root = add_entry(
        builder, INLAY_SCRIPT,
        (inlay_entry){
            {1, inlay_name_hash("A:Main()"), 0}, "A:Main()", .variant = INLAY_VARIANT_TIER1, .il_size = 30});
    inlay_builder_attribute(builder, root, "key", "value", NULL);
    inlay_entry get = {{2, inlay_name_hash("A:Get()"), 0xb}, "A:Get()", "small", .offset = 4};
    add_entry(builder, add_entry(builder, root, get),
              (inlay_entry){{3, 0, 0}, "A:Log", "large", .offset = 1, .flags = INLAY_FAILED});
    get.offset = 9;
    add_entry(builder, root, get);
    get.reason = NULL;
    add_entry(builder, add_entry(builder, INLAY_SCRIPT, get),
              (inlay_entry){.reason = "unknown", .offset = 5, .flags = INLAY_FAILED | INLAY_UNIDENTIFIED});
    inlay_table *expected = finish_table(builder);

    struct buffer one = image_of(table), other = image_of(expected);
    cr_expect(one.size == other.size && memcmp(one.data, other.data, one.size) == 0);
    inl_buffer_free(&one);
    inl_buffer_free(&other);
    inlay_table_free(expected);
    inlay_table_free(table);
}

Test(journalled_methods, before_a_damaged_one_are_kept)
{
    const struct node_with_texts damaged[] = {
        {{.token = 1, .depth = 2}, {"", ""}},
        {{.token = 1, .name_number = UINT32_MAX}, {"A:Far()", ""}},
        {{.token = 1}, {""}},
    };
    for (size_t i = 0; i < COUNT_OF(damaged); i++) {
        inlay_table *table =
            build_with((const struct node_with_texts[]){first_method[0], damaged[i]}, 2,
                       "the recording of app is incomplete: the program overwrote its journal");
        cr_expect_eq(inlay_table_sizes(table).nodes, 1 + COUNT_OF(first_method));
        inlay_table_free(table);
    }
}
