#include "model/tree.h"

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
    return inlay_node_entry(table, INLAY_SCRIPT).unlisted_methods;
}

inlay_fallback tree_call_fallback(const inlay_table *table, const inlay_entry *caller)
{
    return caller->unlisted_calls ? caller->unlisted_calls
                                  : inlay_node_entry(table, INLAY_SCRIPT).unlisted_calls;
}

bool tree_refuses_unlisted_calls(const inlay_table *table, const inlay_entry *caller)
{
    return tree_call_fallback(table, caller) == INLAY_FALLBACK_NOINLINE;
}

bool tree_is_printout(const inlay_table *table)
{
    inlay_entry script = inlay_node_entry(table, INLAY_SCRIPT);
    return script.unlisted_methods == INLAY_FALLBACK_HOST && script.unlisted_calls == INLAY_FALLBACK_HOST &&
           inlay_node_value(table, INLAY_SCRIPT, INLAY_KEY_PRINTOUT);
}
