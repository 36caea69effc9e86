#include "model/decisions.h"

#include <string.h>

#include "base/memory.h"

bool decision_is_edited(const inlay_entry *call)
{
    return call->reason &&
           (strcmp(call->reason, REASON_EDIT_FORCED) == 0 || strcmp(call->reason, REASON_EDIT_VETOED) == 0);
}

void decision_flip(inlay_entry *call, const char *reason)
{
    call->flags ^= INLAY_FAILED;
    call->reason = reason;
    call->unlisted_calls = call->flags & INLAY_FAILED ? INLAY_FALLBACK_UNSTATED : INLAY_FALLBACK_HOST;
}

bool outlasts_a_change(const char *key)
{
    static const char *const keys[] = {INLAY_KEY_HOT_SIZE, INLAY_KEY_COLD_SIZE, INLAY_KEY_JIT_TIME,
                                       INLAY_KEY_SIZE_ESTIMATE, INLAY_KEY_TIME_ESTIMATE};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (strcmp(key, keys[i]) == 0)
            return false;
    return true;
}

inlay_node copy_changed_root(struct builder *builder, const inlay_table *table, inlay_node root,
                             const inlay_entry *entry)
{
    inlay_node copy = builder_add(builder, INLAY_SCRIPT, entry);
    builder_copy_attributes(builder, copy, table, root, outlasts_a_change);
    return copy;
}
