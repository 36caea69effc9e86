/* The script-wide fallbacks, and what they are for a script that does not state them. */
#ifndef INLAY_TABLE_FALLBACKS_H
#define INLAY_TABLE_FALLBACKS_H

#include "table/layout.h"

struct fallbacks {
    inlay_fallback methods, calls;
};

static inline struct fallbacks inl_stated_fallbacks_or(const inlay_table *table, inlay_fallback otherwise)
{
    const struct node *script = &table_nodes(table)[INLAY_SCRIPT];
    return (struct fallbacks){
        .methods = script->unlisted_methods ? (inlay_fallback)script->unlisted_methods : otherwise,
        .calls = script->unlisted_calls ? (inlay_fallback)script->unlisted_calls : otherwise,
    };
}

/*
 * A tree that states no fallback has the meaning of CoreCLR's XML, in which unlisted is noinline. Rules
 * without a tree are exceptions to what the compiler does by itself.
 */
static inline struct fallbacks inl_fallbacks(const inlay_table *table)
{
    bool has_only_rules = table->sections[SECTION_RULES].size && table_node_count(table) == 1;
    return inl_stated_fallbacks_or(table, has_only_rules ? INLAY_FALLBACK_HOST : INLAY_FALLBACK_NOINLINE);
}

#endif
