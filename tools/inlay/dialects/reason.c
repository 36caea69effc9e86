#include "dialects/reason.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name, *heading;
} kinds[REASON_KIND_COUNT] = {
    [REASON_INLINED] = {"inlined", "The call was inlined"},
    [REASON_TOO_LARGE] = {"too_large", "The callee is too large"},
    [REASON_UNPROFITABLE] = {"unprofitable", "The gain seemed too small"},
    [REASON_TOO_MANY_BLOCKS] = {"too_many_blocks", "The callee has too many branches"},
    [REASON_BUDGET] = {"budget", "The root's budget is spent"},
    [REASON_TOO_MANY_LOCALS] = {"too_many_locals", "There are too many locals"},
    [REASON_TOO_DEEP] = {"too_deep", "Inlines are nested too deeply"},
    [REASON_NOINLINE] = {"noinline", "The callee is marked as not to be inlined"},
    [REASON_INDIRECT] = {"indirect", "The target is not known"},
    [REASON_EXCEPTION_HANDLING] = {"exception_handling", "Exception handling is in the way"},
    [REASON_DOES_NOT_RETURN] = {"does_not_return", "The callee only throws"},
    [REASON_RARE_SITE] = {"rare_site", "The call seems to run rarely"},
    [REASON_TAIL_CALL] = {"tail_call", "A tail call is involved"},
    [REASON_RECURSIVE] = {"recursive", "The call is recursive"},
    [REASON_NATIVE] = {"native", "The callee is not managed code"},
    [REASON_VETOED] = {"vetoed", "A script vetoed the call"},
    [REASON_OTHER] = {"other", "Other reasons"},
};

const char *reason_kind_name(enum reason_kind kind)
{
    return kinds[kind].name;
}

const char *reason_kind_heading(enum reason_kind kind)
{
    return kinds[kind].heading;
}

static int compare_text_to_entry(const void *text, const void *entry)
{
    return strcmp(text, (*(const struct reason *const *)entry)->text);
}

static int compare_entries(const void *left, const void *right)
{
    return compare_text_to_entry((*(const struct reason *const *)left)->text, right);
}

void reason_table_sort(struct reason_table *table)
{
    qsort(table->sorted, table->count, sizeof(const struct reason *), compare_entries);
}

const struct reason *reason_find(const struct reason_table *table, const char *text)
{
    if (!text)
        return NULL;
    const struct reason *const *found =
        bsearch(text, table->sorted, table->count, sizeof(const struct reason *), compare_text_to_entry);
    return found ? *found : NULL;
}
