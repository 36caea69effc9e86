#include "model/profiles.h"

#include "model/facts.h"

static bool is_no_profile_attribute(const char *key)
{
    return !is_profile_attribute(key);
}

void copy_profile(struct builder *builder, inlay_node copy, const inlay_table *table, inlay_node root)
{
    builder_copy_attributes(builder, copy, table, root, is_profile_attribute);
}

inlay_table *table_without_profiles(const inlay_table *table, inlay_error *error)
{
    struct builder builder;
    builder_begin_like(&builder, table);
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root)) {
        inlay_entry entry = inlay_node_entry(table, root);
        inlay_node copy = builder_add(&builder, INLAY_SCRIPT, &entry);
        builder_copy_attributes(&builder, copy, table, root, is_no_profile_attribute);
        for (inlay_node call = inlay_node_child(table, root); call; call = inlay_node_next(table, call))
            builder_copy_tree(&builder, copy, table, call);
    }
    return builder_finish(&builder, error);
}
