#include "dialects/dotnet/reasons.h"

#include <pthread.h>

#include "base/memory.h"

static const struct reason in_throwing_block = {
    "too many il bytes", REASON_TOO_LARGE, FORCE_HELPS, "The call is in a block that throws.",
    "So small a callee is too large only in a block that throws. If that refusal was cached, move the throw "
    "into a separate method, or mark the callee AggressiveInlining."};

/* The limit is 128 bytes today, and was 100 before .NET 6. */
static struct reason_table table = {.too_large_for_site = &in_throwing_block, .usual_size_limit = 100};

static void join_parts(void)
{
    const struct reason *const parts[] = {dotnet_policy_reasons, dotnet_limit_reasons,
                                          dotnet_runtime_reasons};
    size_t capacity = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        for (const struct reason *reason = parts[i]; reason->text; reason++) {
            table.sorted = memory_grow(table.sorted, table.count, &capacity, sizeof(const struct reason *));
            table.sorted[table.count++] = reason;
        }
    }
    reason_table_sort(&table);
    table.attribute = reason_find(&table, DOTNET_REASON_ATTRIBUTE);
    table.missed_guess = reason_find(&table, DOTNET_REASON_MISSED_GUESS);
}

const struct reason_table *dotnet_reasons(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, join_parts);
    return &table;
}
