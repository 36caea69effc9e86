#include "model/cases.h"

#include <ctype.h>
#include <string.h>

#include "model/facts.h"
#include "model/time/stored_time.h"
#include "model/time/window_facts.h"

static const char *key_of_case(struct strings *strings, size_t number)
{
    return strings_format(strings, KEY_CASE "-%zu", number + 1);
}

static const char *prefix_of_case(struct strings *strings, size_t number)
{
    return strings_format(strings, "%s.", key_of_case(strings, number));
}

bool is_case_attribute(const char *key)
{
    size_t length = strlen(KEY_CASE "-");
    return strncmp(key, KEY_CASE "-", length) == 0 && isdigit((unsigned char)key[length]);
}

const char *case_name(const inlay_table *table, size_t number)
{
    LOCAL_STRINGS(strings);
    return inlay_node_value(table, INLAY_SCRIPT, key_of_case(strings, number));
}

size_t cases_count(const inlay_table *table)
{
    size_t count = 0;
    while (case_name(table, count))
        count++;
    return count;
}

const char *case_name_of_extract(const inlay_table *table)
{
    return inlay_node_value(table, INLAY_SCRIPT, KEY_CASE);
}

/* ---- Extracting ---- */

static bool is_same_in_every_case(const char *key)
{
    return !is_case_attribute(key) && !is_time_tree_attribute(key) && is_not_sampled(key) &&
           strcmp(key, FACT_LONG_RUNNING.key) != 0;
}

struct extraction {
    struct builder builder;
    const inlay_table *table;
    const char *prefix;
};

static void copy_own_facts(struct extraction *self, inlay_node copy, inlay_node node)
{
    size_t length = strlen(self->prefix);
    inlay_attribute it;
    for (uint32_t i = 0; (it = inlay_node_attribute(self->table, node, i)).key; i++)
        if (strncmp(it.key, self->prefix, length) == 0 && it.key[length] &&
            !is_case_attribute(it.key + length))
            builder_set_attribute(&self->builder, copy, it.key + length, it.value);
}

static void copy_tree(struct extraction *self, inlay_node parent, inlay_node node)
{
    const inlay_table *table = self->table;
    inlay_entry entry = inlay_node_entry(table, node);
    inlay_node copy = builder_add(&self->builder, parent, &entry);
    builder_copy_attributes(&self->builder, copy, table, node, is_same_in_every_case);
    copy_own_facts(self, copy, node);
    for (inlay_node child = inlay_node_child(table, node); child; child = inlay_node_next(table, child))
        copy_tree(self, copy, child);
}

inlay_table *case_extract(const inlay_table *table, size_t number, inlay_error *error)
{
    LOCAL_STRINGS(strings);
    struct extraction self = {.table = table, .prefix = prefix_of_case(strings, number)};
    const char *key = key_of_case(strings, number);
    builder_begin_with_attributes(&self.builder, table, is_same_in_every_case);
    copy_own_facts(&self, INLAY_SCRIPT, INLAY_SCRIPT);
    builder_set_attribute(&self.builder, INLAY_SCRIPT, KEY_CASE, case_name(table, number));
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root))
        if (inlay_node_value(table, root, key))
            copy_tree(&self, INLAY_SCRIPT, root);
    return builder_finish(&self.builder, error);
}

/* ---- Making them ---- */

void case_add_root(struct annotations *annotations, size_t number, inlay_node root)
{
    annotations_add(annotations, root, key_of_case(&annotations->keys, number), "yes");
}

void case_add_facts(struct annotations *annotations, size_t number, const struct annotations *facts)
{
    LOCAL_STRINGS(strings);
    annotations_add_prefixed(annotations, facts, prefix_of_case(strings, number));
}

void case_store(struct builder *builder, size_t number, const char *name, const struct time_tree *time)
{
    LOCAL_STRINGS(strings);
    builder_set_attribute(builder, INLAY_SCRIPT, key_of_case(strings, number), name);
    time_tree_store_prefixed(time, builder, prefix_of_case(strings, number));
}
