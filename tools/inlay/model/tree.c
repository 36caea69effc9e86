#include "model/tree.h"

#include "cli/cli.h"

inlay_node tree_next(const inlay_table *table, inlay_node top, inlay_node node, uint32_t *depth)
{
    uint32_t unused = 0;
    if (!depth)
        depth = &unused;

    inlay_node next = inlay_node_child(table, node);
    if (next != INLAY_NONE) {
        ++*depth;
        return next;
    }
    for (; node != top; node = inlay_node_parent(table, node), --*depth) {
        next = inlay_node_next(table, node);
        if (next != INLAY_NONE)
            return next;
    }
    return INLAY_NONE;
}

static void copy_attributes(inlay_builder *builder, inlay_node copy, const inlay_table *table,
                            inlay_node node)
{
    inlay_error error;
    inlay_attribute attribute;
    for (uint32_t i = 0; (attribute = inlay_node_attribute(table, node, i)).key; i++)
        cli_must(inlay_builder_attribute(builder, copy, attribute.key, attribute.value, &error), &error);
}

inlay_builder *tree_copy_header(const inlay_table *table)
{
    inlay_builder *builder = NULL;
    inlay_error error;
    cli_must(inlay_builder_new(&builder, &error), &error);

    inlay_entry script = inlay_node_entry(table, INLAY_SCRIPT);
    cli_must(inlay_builder_set(builder, INLAY_SCRIPT, &script, &error), &error);
    copy_attributes(builder, INLAY_SCRIPT, table, INLAY_SCRIPT);

    inlay_rule rule;
    for (uint32_t i = 0; (rule = inlay_table_rule(table, i)).callee; i++)
        cli_must(inlay_builder_rule(builder, &rule, &error), &error);
    return builder;
}

inlay_node tree_copy_node(inlay_builder *builder, inlay_node parent, const inlay_table *table,
                          inlay_node node, const inlay_entry *entry)
{
    inlay_node copy = INLAY_NONE;
    inlay_error error;
    cli_must(inlay_builder_add(builder, parent, entry, &copy, &error), &error);
    copy_attributes(builder, copy, table, node);
    return copy;
}

inlay_node tree_copy(inlay_builder *builder, inlay_node parent, const inlay_table *table, inlay_node node)
{
    inlay_entry entry = inlay_node_entry(table, node);
    inlay_node copy = tree_copy_node(builder, parent, table, node, &entry);
    for (inlay_node child = inlay_node_child(table, node); child; child = inlay_node_next(table, child))
        tree_copy(builder, copy, table, child);
    return copy;
}

inlay_table *tree_finish(inlay_builder *builder)
{
    inlay_table *table = NULL;
    inlay_error error;
    cli_must(inlay_builder_finish(builder, &table, &error), &error);
    return table;
}
