#include "array_stores.h"

#include "coreclr/il.h"

enum { IL_STELEM_REF = 0xa2, IL_STELEM = 0xa4 };

static uint32_t first_store_from(const struct method *method, uint32_t from)
{
    for (struct il_cursor at = {.il = method->il, .size = method->il_size}; il_next(&at);)
        if (at.offset >= from && (at.opcode == IL_STELEM_REF || at.opcode == IL_STELEM))
            return at.offset;
    return INLAY_UNKNOWN_OFFSET;
}

/* No store is used twice, so that each has a decision of its own in a replay. */
static uint32_t next_store(const struct sites *sites, const struct call *owner)
{
    const struct site *call = sites->last_described, *store = sites->last_array_store;
    if (store && store->owner == owner && store->offset == INLAY_UNKNOWN_OFFSET)
        return INLAY_UNKNOWN_OFFSET;
    uint32_t unused = store && store->owner == owner ? store->offset + 1 : 0;
    uint32_t after_call = call && call->owner == owner && call->offset > unused
                              ? first_store_from(owner->callee, call->offset)
                              : INLAY_UNKNOWN_OFFSET;
    return after_call != INLAY_UNKNOWN_OFFSET ? after_call : first_store_from(owner->callee, unused);
}

void array_store_described(struct sites *sites, struct method *helper)
{
    struct call *owner = sites->outer.is_open ? sites->outer.call : sites->last_expanded ? NULL : sites->root;
    struct site *site = owner ? arena_zeroed(sites->methods->arena, sizeof *site) : NULL;
    sites->current = (struct current_site){.site = site, .declared = helper};
    if (!site)
        return;
    *site = (struct site){.owner = owner, .offset = next_store(sites, owner)};
    sites->last_array_store = site;
}
