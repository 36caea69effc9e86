/* Typed access to a recording's facts. */
#include "lib/scripts.h"
#include "model/facts.h"
#include "model/source.h"

enum { ROOT = 1, CALL = 2, UNTOUCHED = 12345 };

/* A root that is defined in A.cs, with one call on line 7 that also has this attribute. */
static inlay_table *table_with(const char *key, const char *value)
{
    struct builder builder;
    builder_begin(&builder);
    builder_add(&builder, INLAY_SCRIPT, &(inlay_entry){.name = "A:Root()"});
    builder_set_attribute(&builder, ROOT, "file", "A.cs");
    builder_set_attribute(&builder, ROOT, "first-line", "3");
    builder_add(&builder, ROOT, &(inlay_entry){.name = "A:Leaf()"});
    builder_set_attribute(&builder, CALL, "call-line", "7");
    builder_set_attribute(&builder, CALL, key, value);
    inlay_error error;
    inlay_table *table = builder_finish(&builder, &error);
    cr_assert(table, "%s", error.message);
    return table;
}

static void expect_number(struct number_fact fact, const char *value, uint32_t expected)
{
    inlay_table *table = table_with(fact.key, value);
    uint32_t number = UNTOUCHED;
    cr_expect_eq(fact_number(table, CALL, fact, &number), expected != UNTOUCHED, "'%s'", value);
    cr_expect_eq(number, expected, "'%s'", value);
    inlay_table_free(table);
}

Test(facts, a_number_is_decimal_and_within_its_range)
{
    expect_number(FACT_SAMPLES, "0", 0);
    expect_number(FACT_SAMPLES, "4294967295", UINT32_MAX);
    expect_number(FACT_LIKELIHOOD, "100", 100);
    expect_number(FACT_LIKELIHOOD, "101", UNTOUCHED);
    const char *damaged[] = {"",    "-1",   "+1",   " 1",         "1 ",
                             "1.5", "0x10", "many", "4294967296", "18446744073709551617"};
    for (size_t i = 0; i < sizeof damaged / sizeof *damaged; i++)
        expect_number(FACT_SAMPLES, damaged[i], UNTOUCHED);
}

Test(facts, a_flag_holds_only_with_its_own_value)
{
    const char *values[] = {"yes", "no", "", "yes please"};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        inlay_table *table = table_with("tail-call", values[i]);
        cr_expect_eq(fact_holds(table, CALL, FACT_TAIL_CALL), i == 0, "'%s'", values[i]);
        cr_expect_not(fact_holds(table, CALL, FACT_IN_LOOP));
        inlay_table_free(table);
    }
}

Test(facts, an_empty_file_is_not_known_and_is_not_taken_from_the_parent)
{
    inlay_table *table = table_with("call-file", "");
    cr_expect_null(fact_text(table, CALL, FACT_CALL_FILE));
    cr_expect_null(source_of_call(table, CALL).file);
    inlay_table_free(table);
}

Test(facts, what_is_written_is_read_back)
{
    inlay_table *plain = table_with("samples", "1");
    struct annotations annotations = {0};
    fact_set_flag(&annotations, CALL, FACT_LONG_RUNNING);
    fact_set_number(&annotations, CALL, FACT_SAMPLES, 42);
    fact_set_text(&annotations, ROOT, FACT_PROCESS, "app (7)");
    struct builder builder;
    builder_begin(&builder);
    annotations_copy_methods(&annotations, &builder, plain);
    inlay_error error;
    inlay_table *table = builder_finish(&builder, &error);
    cr_assert(table, "%s", error.message);

    uint32_t samples = 0;
    cr_expect(fact_holds(table, CALL, FACT_LONG_RUNNING));
    cr_expect(fact_number(table, CALL, FACT_SAMPLES, &samples) && samples == 42);
    cr_expect_str_eq(fact_text(table, ROOT, FACT_PROCESS), "app (7)");
    cr_expect_str_eq(source_of_call(table, CALL).file, "A.cs");
    annotations_free(&annotations);
    inlay_table_free(table);
    inlay_table_free(plain);
}
