/* Which rules `tune` tries where nothing can be sampled. */
#include "search/tune/candidates.h"

#include <criterion/criterion.h>
#include <string.h>

static const char forest[] =
    "methods:\n"
    "- name: 'App:Main()'\n"
    "  attributes: {assembly: App}\n"
    "  calls:\n"
    "  - {name: 'App:Once()', offset: 1, inline: false, reason: too many il bytes}\n"
    "  - {name: 'App:Twice()', offset: 2, inline: false, reason: unprofitable inline}\n"
    "  - {name: 'App:Twice()', offset: 3, inline: false, reason: unprofitable inline}\n"
    "  - {name: 'App:Catches()', offset: 4, inline: false, reason: has exception handling}\n"
    "  - {name: 'System.String:Concat()', offset: 5, inline: false, reason: too many il bytes,\n"
    "     attributes: {assembly: System.Private.CoreLib}}\n";

Test(candidates, without_samples_the_programs_own_callees_are_forced)
{
    inlay_table *table;
    inlay_error error;
    FILE *stream = fmemopen((void *)forest, strlen(forest), "r");
    cr_assert_eq(inlay_table_read(&table, stream, "forest.yaml", NULL, &error), INLAY_OK, "%s",
                 error.message);
    fclose(stream);

    struct candidates candidates = {0};
    candidates_add_unsampled(&candidates, table, 10);
    cr_assert_eq(candidates.count, 2);
    cr_expect_str_eq(candidates.rules[0].callee, "App:Twice");
    cr_expect_str_eq(candidates.rules[1].callee, "App:Once");
    cr_expect_eq(candidates.rules[0].verdict, INLAY_INLINE);
    candidates_free(&candidates);
    inlay_table_free(table);
}
