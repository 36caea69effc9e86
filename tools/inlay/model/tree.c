#include "model/tree.h"

#include <string.h>

#include "base/text.h"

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

inlay_node tree_root(const inlay_table *table, inlay_node node)
{
    while (inlay_node_parent(table, node) != INLAY_SCRIPT)
        node = inlay_node_parent(table, node);
    return node;
}

bool tree_lists_an_inline(const inlay_table *table, inlay_node node)
{
    inlay_node call = inlay_node_child(table, node);
    while (call && inlay_node_entry(table, call).flags & INLAY_FAILED)
        call = inlay_node_next(table, call);
    return call != INLAY_NONE;
}

inlay_fallback tree_method_fallback(const inlay_table *table)
{
    inlay_fallback stated = inlay_node_entry(table, INLAY_SCRIPT).unlisted_methods;
    return stated ? stated : INLAY_FALLBACK_NOINLINE;
}

inlay_fallback tree_call_fallback(const inlay_table *table, const inlay_entry *caller)
{
    inlay_fallback stated = caller->unlisted_calls;
    if (!stated)
        stated = inlay_node_entry(table, INLAY_SCRIPT).unlisted_calls;
    return stated ? stated : INLAY_FALLBACK_NOINLINE;
}

bool tree_refuses_unlisted_calls(const inlay_table *table, const inlay_entry *caller)
{
    return tree_call_fallback(table, caller) == INLAY_FALLBACK_NOINLINE;
}

bool tree_has_only_rules(const inlay_table *table)
{
    return inlay_table_rule(table, 0).callee && !inlay_node_child(table, INLAY_SCRIPT) &&
           !inlay_node_entry(table, INLAY_SCRIPT).unlisted_methods;
}

bool tree_is_for_dotnet(const inlay_table *table)
{
    const char *scheme = inlay_node_value(table, INLAY_SCRIPT, INLAY_KEY_ID_SCHEME);
    return scheme ? strncmp(scheme, "dotnet", strlen("dotnet")) == 0
                  : !inlay_node_value(table, INLAY_SCRIPT, INLAY_KEY_HOST);
}

const char *tree_size_label(const inlay_table *table, uint32_t size)
{
    return temporary(text_format("%s%s", counted(size, "byte"), tree_is_for_dotnet(table) ? " of IL" : ""));
}
