/* Which rules `tune` tries. */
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

static inlay_table *table_of(const char *text)
{
    inlay_table *table;
    inlay_error error;
    FILE *stream = fmemopen((void *)text, strlen(text), "r");
    cr_assert_eq(inlay_table_read(&table, stream, "forest.yaml", NULL, &error), INLAY_OK, "%s",
                 error.message);
    fclose(stream);
    return table;
}

Test(candidates, without_samples_the_programs_own_callees_are_forced)
{
    inlay_table *table = table_of(forest);
    struct candidates candidates = {0};
    candidates_add_unsampled(&candidates, table, 10);
    cr_assert_eq(candidates.count, 2);
    cr_expect_str_eq(candidates.rules[0].callee, "App:Twice");
    cr_expect_str_eq(candidates.rules[1].callee, "App:Once");
    cr_expect_eq(candidates.rules[0].verdict, INLAY_INLINE);
    candidates_free(&candidates);
    inlay_table_free(table);
}

Test(candidates, forces_that_exceed_the_budget_get_a_veto_of_the_unforced_inline_above_them)
{
    inlay_table *table = table_of("attributes: {samples: '1000'}\n"
                                  "methods:\n"
                                  "- name: 'App:Main()'\n"
                                  "  calls:\n"
                                  "  - name: 'App:Wrapper()'\n"
                                  "    calls:\n"
                                  "    - name: 'App:Outer()'\n"
                                  "      force-inline: true\n"
                                  "      calls:\n"
                                  "      - {name: 'App:Inner()', force-inline: true, inline: false,\n"
                                  "         reason: inline exceeds budget, attributes: {samples: '500'}}\n");
    struct candidates candidates = {0};
    candidates_add_hot(&candidates, table, 10, 0);
    cr_assert_eq(candidates.count, 1);
    cr_expect_str_eq(candidates.rules[0].callee, "App:Wrapper");
    cr_expect_eq(candidates.rules[0].verdict, INLAY_NOINLINE);
    candidates_free(&candidates);
    inlay_table_free(table);
}
