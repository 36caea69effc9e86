/* Reading a recording's stacks, adding them up, and decoding their machine code. */
#include <string.h>

#include "analysis/time/instructions.h"
#include "analysis/time/tallies.h"
#include "base/memory.h"
#include "fuzz/require.h"
#include "fuzz/targets.h"
#include "model/time/stored_time.h"

static void check_sums(const inlay_table *table, const struct time_tree *tree, uint32_t depth)
{
    struct stacks stacks;
    struct notes notes = {0};
    stacks_load(&stacks, table, &(struct filter){.has_depth = true, .depth = depth}, &notes);
    require(notes.lines.count == 0, "a tree that was stored is damaged");
    struct tallies owners = tally_by_owner(&stacks);
    uint64_t all = tree->all.nanoseconds, own = 0;
    for (size_t i = 0; i < owners.count; i++) {
        const struct tally *owner = &owners.items[i];
        require(owner->own <= owner->total && owner->total <= all && owner->shared <= all,
                "a method has more time than there is");
        own += owner->own;
        struct tallies parts[] = {tally_by_line(&stacks, owner), tally_by_callee(&stacks, owner),
                                  tally_by_caller(&stacks, owner)};
        for (size_t part = 0; part < COUNT_OF(parts); part++)
            tallies_free(&parts[part]);
    }
    require(own == all, "the own times do not add up");
    tallies_free(&owners);
    stacks_free(&stacks);
}

static void check_code(const struct time_tree *tree, const struct time_code *code)
{
    struct instructions list = instructions_decode(tree, code);
    for (size_t i = 0; i < list.count; i++)
        require(list.items[i].offset < (i + 1 < list.count ? list.items[i + 1].offset : code->size),
                "instructions overlap");
    instructions_free(&list);
}

void fuzz_time_tree(const uint8_t *bytes, size_t size)
{
    LOCAL_STRINGS(strings);
    struct time_tree tree = {0}, again = {0};
    char *text = memory_required(strndup((const char *)bytes, size));
    time_tree_parse(&tree, text);
    free(text);

    struct builder builder;
    inlay_error error;
    builder_begin(&builder);
    time_tree_store(&tree, &builder);
    inlay_table *table = builder_finish(&builder, &error);
    require(table && time_tree_load(&again, table), "a tree cannot be stored and read back");
    require(tree.node_count == 0 || strcmp(strings_keep(strings, time_tree_text(&tree)),
                                           strings_keep(strings, time_tree_text(&again))) == 0,
            "a tree changes when it is stored");
    check_sums(table, &tree, 0);
    check_sums(table, &tree, UINT32_MAX);
    for (size_t i = 0; i < tree.code_count; i++)
        check_code(&tree, &tree.codes[i]);
    inlay_table_free(table);
    time_tree_free(&again);
    time_tree_free(&tree);
}
