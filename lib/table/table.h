/* A table's sections as blocks of memory, whatever they hold. */
#ifndef INLAY_TABLE_TABLE_H
#define INLAY_TABLE_TABLE_H

#include "table/layout.h"

/* Replaces a section with the content of a buffer, and takes ownership of that memory. */
void inl_table_adopt(inlay_table *table, enum section section, struct buffer *content);

/* The total size of the sections from `first` on. */
uint64_t inl_table_bytes(const inlay_table *table, enum section first);

/* Consecutive attributes of a table. */
struct attributes {
    const struct attribute *items;
    uint32_t count;
};

struct attributes inl_node_attributes(const inlay_table *table, inlay_node node);

/* inlay_node_value, for the attributes of one node. */
const char *inl_attributes_value(const inlay_table *table, struct attributes sorted, const char *key);

static inline inlay_attribute table_attribute(const inlay_table *table, struct attribute stored)
{
    return (inlay_attribute){table_string(table, stored.key), table_string(table, stored.value)};
}

#endif
