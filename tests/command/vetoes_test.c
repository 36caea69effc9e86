/* Which inlines `tune` tries to veto. */
#include "search/tune/vetoes.h"

#include <criterion/criterion.h>
#include <string.h>

#include "base/memory.h"
#include "model/time/stored_time.h"

static const char forest[] = "attributes: {samples: '1000'}\n"
                             "methods:\n"
                             "- name: 'App:Hot()'\n"
                             "  attributes: {samples: '999'}\n"
                             "  calls:\n"
                             "  - {name: 'App:SmallAndBusy()', offset: 1, il-size: 90}\n"
                             "  - {name: 'App:LargeAndBusy()', offset: 2, il-size: 400}\n"
                             "  - {name: 'App:Idle()', offset: 3, il-size: 30}\n"
                             "  - name: 'App:BulkyAndIdle()'\n"
                             "    offset: 4\n"
                             "    il-size: 20\n"
                             "    calls: [{name: 'App:Tiny()', offset: 1, il-size: 16}]\n"
                             "- name: 'App:Cold()'\n"
                             "  attributes: {samples: '1'}\n"
                             "  calls: [{name: 'App:Huge()', offset: 1, il-size: 5000}]\n";

static void charge_inline(struct time_tree *tree, const char *name, uint64_t samples)
{
    uint32_t root = time_tree_frame(tree, &(struct time_frame){.role = FRAME_METHOD, .name = "App:Hot()"});
    uint32_t frame = time_tree_frame(tree, &(struct time_frame){.role = FRAME_INLINE, .name = name});
    uint32_t node = time_tree_step(tree, time_tree_step(tree, TIME_TOP, root, 0), frame, 0);
    time_tree_charge(tree, node, (struct time_amount){samples * 1000000, samples});
}

static inlay_table *sampled_forest(void)
{
    inlay_table *plain;
    inlay_error error;
    FILE *stream = fmemopen((void *)forest, strlen(forest), "r");
    cr_assert_eq(inlay_table_read(&plain, stream, "forest.yaml", NULL, &error), INLAY_OK, "%s",
                 error.message);
    fclose(stream);
    struct time_tree tree = {0};
    charge_inline(&tree, "App:SmallAndBusy()", 600);
    charge_inline(&tree, "App:LargeAndBusy()", 400);
    struct builder builder;
    builder_begin_like(&builder, plain);
    builder_copy_methods(&builder, plain);
    time_tree_store(&tree, &builder);
    time_tree_free(&tree);
    inlay_table_free(plain);
    inlay_table *recording = builder_finish(&builder, &error);
    cr_assert(recording, "%s", error.message);
    return recording;
}

Test(vetoes, idle_bulk_and_large_busy_inlines_of_hot_methods_take_turns)
{
    static const char *const expected[] = {"App:BulkyAndIdle()", "App:LargeAndBusy()", "App:Idle()"};
    inlay_table *recording = sampled_forest();
    inlay_node inlines[8];
    cr_assert_eq(vetoes_find(recording, inlines, COUNT_OF(inlines)), COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        cr_expect_str_eq(inlay_node_entry(recording, inlines[i]).name, expected[i]);
    cr_expect_eq(vetoes_find(recording, inlines, 1), 1);
    inlay_table_free(recording);
}
