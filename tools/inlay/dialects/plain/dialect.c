#include "dialects/plain/dialect.h"

#include "dialects/cxx_name_keys.h"

static const struct reason_table *reasons(void)
{
    static const struct reason *none[1];
    static const struct reason_table table = {.sorted = none};
    return &table;
}

const struct dialect plain_dialect = {
    .nouns = {PLAIN_NOUNS, .unit = "module", .units = "modules"},
    .advice = {PLAIN_ADVICE},
    .has_templates = true,
    .reasons = reasons,
    .name_keys = cxx_name_keys,
};
