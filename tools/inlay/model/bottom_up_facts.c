#include "model/bottom_up_facts.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void fact_build_number(struct builder *builder, inlay_node node, struct number_fact fact, uint32_t number)
{
    char digits[sizeof "4294967295"];
    snprintf(digits, sizeof digits, "%" PRIu32, number);
    builder_set_attribute(builder, node, fact.key, digits);
}

static bool read_integer(const char *text, int64_t least, int64_t most, int64_t *number)
{
    const char *digits = text ? text + (text[0] == '-') : "";
    if (!digits[0] || digits[strspn(digits, "0123456789")])
        return false;
    errno = 0;
    *number = strtoll(text, NULL, 10);
    return errno == 0 && *number >= least && *number <= most;
}

bool fact_cost(const inlay_table *table, inlay_node call, int32_t *cost, int32_t *threshold)
{
    int64_t first = 0, second = 0;
    if (!read_integer(inlay_node_value(table, call, KEY_COST), INT32_MIN, INT32_MAX, &first) ||
        !read_integer(inlay_node_value(table, call, KEY_THRESHOLD), INT32_MIN, INT32_MAX, &second))
        return false;
    *cost = (int32_t)first;
    *threshold = (int32_t)second;
    return true;
}

bool fact_runs(const inlay_table *table, inlay_node call, uint64_t *runs)
{
    int64_t number = 0;
    if (!read_integer(inlay_node_value(table, call, KEY_RUNS), 0, INT64_MAX, &number))
        return false;
    *runs = (uint64_t)number;
    return true;
}

uint64_t fact_callee_id(const inlay_table *table, inlay_node root)
{
    const char *digits = inlay_node_value(table, root, KEY_CALLEE_ID);
    return digits && !digits[strspn(digits, "0123456789abcdef")] ? strtoull(digits, NULL, 16) : 0;
}
