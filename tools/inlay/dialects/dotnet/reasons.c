#include "dialects/dotnet/reasons.h"

#include <pthread.h>
#include <string.h>

#include "base/memory.h"
#include "coreclr/terms.h"

static const struct reason in_throwing_block = {
    "too many il bytes", REASON_TOO_LARGE, FORCE_HELPS, "The call is in a block that throws.",
    "So small a callee is too large only in a block that throws. If that refusal was cached, move the throw "
    "into a separate method, or mark the callee AggressiveInlining."};

static const struct reason own_locals = {
    INLAY_REASON_TOO_MANY_LOCALS, REASON_TOO_MANY_LOCALS, FORCE_DOES_NOT_HELP,
    "The callee declares more than 32 local variables, so it is never inlined, whatever its caller.",
    "Split the callee, so that its common path is in a method with at most 32 local variables."};

/* The JIT's estimates of its own time, from InlineStrategy. */
static int64_t cost_of_root(uint32_t il_size)
{
    return 60 + 3 * (int64_t)il_size;
}

static int64_t cost_of_inline(uint32_t il_size)
{
    return 2 * (int64_t)il_size - 14;
}

static int64_t budget_factor(const inlay_table *script)
{
    static const char setting[] = "JitInlineBudget=";
    enum { FIRST_WITH_SETTING = 10, OLDER_FACTOR = 10, DEFAULT_FACTOR = 22 };
    const char *version = inlay_node_value(script, INLAY_SCRIPT, KEY_VERSION);
    const char *settings = inlay_node_value(script, INLAY_SCRIPT, KEY_SETTINGS);
    if (!version)
        return 0;
    if (strtoul(version, NULL, 10) < FIRST_WITH_SETTING)
        return OLDER_FACTOR;
    const char *given = settings ? strstr(settings, setting) : NULL;
    return given ? (uint16_t)strtoul(given + strlen(setting), NULL, 16) : DEFAULT_FACTOR;
}

static struct inline_limits limits_of(const inlay_table *script)
{
    return (struct inline_limits){
        .budget_factor = budget_factor(script),
        .cost_of_root = cost_of_root,
        .cost_of_inline = cost_of_inline,
        .most_nested_inlines = 20,
        .most_callee_locals = 32,
        .over_budget = DOTNET_REASON_OVER_BUDGET,
        .too_deep = DOTNET_REASON_TOO_DEEP,
    };
}

static struct reason_table table = {
    .too_large_for_site = &in_throwing_block,
    .usual_size_limit = 100, /* it is 128 bytes today, and was 100 before .NET 6 */
    .too_many_own_locals = &own_locals,
    .limits_of = limits_of,
};

static void join_parts(void)
{
    const struct reason *const parts[] = {dotnet_heuristic_reasons, dotnet_unable_reasons,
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
    table.no_optimization = reason_find(&table, DOTNET_REASON_NO_OPTIMIZATION);
    table.banned_for_guess = reason_find(&table, DOTNET_REASON_BANNED_FOR_GUESS);
    table.unknown_ban = reason_find(&table, DOTNET_REASON_UNKNOWN_BAN);
    table.avoidable_obstacle = reason_find(&table, "localloc size unknown");
    table.missed_guess = reason_find(&table, DOTNET_REASON_MISSED_GUESS);
}

const struct reason_table *dotnet_reasons(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, join_parts);
    return &table;
}
