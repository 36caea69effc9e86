/* Adding the methods of a finished table to a builder. */
#include <stdlib.h>

#include "table/builder.h"
#include "table/builder_state.h"

/* A table's strings repeat, and this spares hashing and comparing most of them again. */
struct recent_string {
    uint32_t in_table;
    text_id in_builder;
};

struct copier {
    inlay_builder *builder;
    const inlay_table *table;
    uint32_t shift; /* from a node's number in the table to that in the builder */
    struct recent_string *recent;
    uint32_t recent_count;
    inlay_error *error;
};

INL_INLINE inlay_status copy_string(const struct copier *copier, uint32_t string, text_id *copy)
{
    struct range all = {0, copier->recent_count};
    struct recent_string *recent = &copier->recent[home_slot(all, (uint32_t)(inl_mix(string) >> 32))];
    if (recent->in_table != string) {
        INL_TRY(inl_builder_intern(copier->builder, inl_span(table_string(copier->table, string)), copy,
                                   copier->error));
        *recent = (struct recent_string){string, *copy};
    }
    *copy = recent->in_builder;
    return INLAY_OK;
}

static inlay_status copy_node(const struct copier *copier, struct node node)
{
    inlay_node added;
    INL_TRY(copy_string(copier, node.name, &node.name));
    INL_TRY(copy_string(copier, node.reason, &node.reason));
    node.parent += node.parent == INLAY_SCRIPT ? 0 : copier->shift;
    INL_TRY(inl_builder_reserve(copier->builder, node.parent, &added, copier->error));
    struct node *draft = builder_node(copier->builder, added);
    /* These two hold the draft's own state. */
    node.child = draft->child;
    node.next = draft->next;
    *draft = node;
    return INLAY_OK;
}

static inlay_status copy_attribute(const struct copier *copier, struct attribute attribute)
{
    INL_TRY(copy_string(copier, attribute.key, &attribute.key));
    INL_TRY(copy_string(copier, attribute.value, &attribute.value));
    return inl_builder_attach(copier->builder, attribute.node + copier->shift, attribute.key, attribute.value,
                              copier->error);
}

static inlay_status copy_all(const struct copier *copier)
{
    for (inlay_node node = 1; node < table_node_count(copier->table); node++)
        INL_TRY(copy_node(copier, table_nodes(copier->table)[node]));
    const struct attribute *attributes = SECTION_ITEMS(copier->table, SECTION_ATTRIBUTES, struct attribute);
    for (uint32_t i = 0; i < SECTION_LENGTH(copier->table, SECTION_ATTRIBUTES, struct attribute); i++)
        if (attributes[i].node != INLAY_SCRIPT)
            INL_TRY(copy_attribute(copier, attributes[i]));
    return INLAY_OK;
}

inlay_status inlay_builder_add_methods(inlay_builder *builder, const inlay_table *table, uint32_t *shift,
                                       inlay_error *error)
{
    enum { MOST_RECENT = 1 << 15 };
    uint32_t nodes = table_node_count(table);
    struct copier copier = {.builder = builder,
                            .table = table,
                            .shift = inl_builder_node_count(builder) - 1,
                            .recent_count = nodes < MOST_RECENT ? nodes : MOST_RECENT,
                            .error = error};
    copier.recent = calloc(copier.recent_count, sizeof *copier.recent);
    if (!copier.recent)
        return inl_fail_memory(error);
    if (shift)
        *shift = copier.shift;
    /* An empty builder can get all its room at once, in huge pages. If that fails, it grows as usual. */
    if (copier.shift == 0)
        inl_buffer_reserve(&builder->nodes, nodes * sizeof(struct node));
    inlay_status status = copy_all(&copier);
    free(copier.recent);
    return status;
}
