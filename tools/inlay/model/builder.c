#include "model/builder.h"

static void check(struct builder *builder, inlay_status status)
{
    if (status == INLAY_OK)
        return;
    inlay_builder_free(builder->library);
    builder->library = NULL;
}

void builder_begin(struct builder *builder)
{
    inlay_builder_new(&builder->library, &builder->error);
}

void builder_set_fallbacks(struct builder *builder, const inlay_entry *script)
{
    if (builder->library)
        check(builder, inlay_builder_set(builder->library, INLAY_SCRIPT, script, &builder->error));
}

void builder_add_rule(struct builder *builder, const inlay_rule *rule)
{
    if (builder->library)
        check(builder, inlay_builder_rule(builder->library, rule, &builder->error));
}

void builder_set_attribute(struct builder *builder, inlay_node node, const char *key, const char *value)
{
    if (builder->library)
        check(builder, inlay_builder_attribute(builder->library, node, key, value, &builder->error));
}

inlay_node builder_add(struct builder *builder, inlay_node parent, const inlay_entry *entry)
{
    inlay_node node = INLAY_NONE;
    if (builder->library)
        check(builder, inlay_builder_add(builder->library, parent, entry, &node, &builder->error));
    return node;
}

void builder_copy_attributes(struct builder *builder, inlay_node copy, const inlay_table *table,
                             inlay_node node, bool (*wanted)(const char *key))
{
    inlay_attribute attribute;
    for (uint32_t i = 0; (attribute = inlay_node_attribute(table, node, i)).key; i++)
        if (!wanted || wanted(attribute.key))
            builder_set_attribute(builder, copy, attribute.key, attribute.value);
}

void builder_begin_like(struct builder *builder, const inlay_table *table)
{
    builder_begin_with_attributes(builder, table, NULL);
}

void builder_begin_with_attributes(struct builder *builder, const inlay_table *table,
                                   bool (*wanted)(const char *key))
{
    builder_begin(builder);
    inlay_entry script = inlay_node_entry(table, INLAY_SCRIPT);
    builder_set_fallbacks(builder, &script);
    builder_copy_attributes(builder, INLAY_SCRIPT, table, INLAY_SCRIPT, wanted);
    inlay_rule rule;
    for (uint32_t i = 0; (rule = inlay_table_rule(table, i)).callee; i++)
        builder_add_rule(builder, &rule);
}

inlay_node builder_copy_node(struct builder *builder, inlay_node parent, const inlay_table *table,
                             inlay_node node, const inlay_entry *entry)
{
    inlay_node copy = builder_add(builder, parent, entry);
    builder_copy_attributes(builder, copy, table, node, NULL);
    return copy;
}

inlay_node builder_copy_tree(struct builder *builder, inlay_node parent, const inlay_table *table,
                             inlay_node node)
{
    inlay_entry entry = inlay_node_entry(table, node);
    inlay_node copy = builder_copy_node(builder, parent, table, node, &entry);
    for (inlay_node child = inlay_node_child(table, node); child; child = inlay_node_next(table, child))
        builder_copy_tree(builder, copy, table, child);
    return copy;
}

uint32_t builder_copy_methods(struct builder *builder, const inlay_table *table)
{
    uint32_t shift = 0;
    if (builder->library)
        check(builder, inlay_builder_add_methods(builder->library, table, &shift, &builder->error));
    return shift;
}

inlay_table *builder_finish(struct builder *builder, inlay_error *error)
{
    inlay_table *table = NULL;
    if (builder->library)
        inlay_builder_finish(builder->library, &table, error);
    else
        *error = builder->error;
    builder->library = NULL;
    return table;
}

inlay_table *table_with_rules(const inlay_table *table, const inlay_rule *rules, size_t count,
                              inlay_error *error)
{
    struct builder builder;
    if (table) {
        builder_begin_like(&builder, table);
        builder_copy_methods(&builder, table);
    } else {
        builder_begin(&builder);
        builder_set_fallbacks(&builder, &(inlay_entry){.unlisted_methods = INLAY_FALLBACK_HOST,
                                                       .unlisted_calls = INLAY_FALLBACK_HOST});
    }
    for (size_t i = 0; i < count; i++)
        builder_add_rule(&builder, &rules[i]);
    return builder_finish(&builder, error);
}
