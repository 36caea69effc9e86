#include "table/sizes.h"

#include "table/index_layout.h"
#include "table/table.h"

/* The ids themselves, and the directory tables that only a query with an id reads. */
static uint64_t bytes_for_ids(const inlay_table *table)
{
    const struct directory *directories = SECTION_ITEMS(table, SECTION_DIRECTORIES, struct directory);
    uint64_t slots = 0;
    for (uint32_t i = 0; i < SECTION_LENGTH(table, SECTION_DIRECTORIES, struct directory); i++)
        for (unsigned fields = HAS_ID; fields < SHAPE_COUNT; fields++)
            slots += (uint64_t)directories[i].tables[BY_PLACE][fields].size +
                     directories[i].tables[WITHOUT_PLACE][fields].size;
    return table->sections[SECTION_IDS].size + slots * sizeof(uint32_t);
}

static bool has_hash_without_id(const inlay_table *table)
{
    struct index index = table_index(table);
    for (inlay_node node = 1; node < table_node_count(table); node++) {
        inlay_method method = index_method(&index, node);
        if (!method.id && method.hash)
            return true;
    }
    return false;
}

void inl_table_survey(inlay_table *table)
{
    table->id_bytes = bytes_for_ids(table);
    table->may_need_hash = has_hash_without_id(table);
}

inlay_sizes inlay_table_sizes(const inlay_table *table)
{
    return (inlay_sizes){
        .nodes = table_node_count(table),
        .rules = SECTION_LENGTH(table, SECTION_RULES, struct rule),
        .table_bytes = inl_table_bytes(table, SECTION_NODES),
        .key_bytes = inl_table_bytes(table, FIRST_INDEX_SECTION) - table->id_bytes,
        .id_bytes = table->id_bytes,
    };
}
