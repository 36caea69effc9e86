/* The change to the source that stands for a rule. */
#include "search/tune/remedy.h"

#include <criterion/criterion.h>
#include <string.h>

static const char recording[] =
    "methods:\n"
    "- name: 'App:Sum()'\n"
    "  attributes: {assembly: App, samples: '900', file: /src/App.cs, first-line: '3'}\n"
    "  calls:\n"
    "  - {name: 'App:Step()', offset: 1, attributes: {first-line: '20'}}\n"
    "  - name: 'SharedPool:Return()'\n"
    "    offset: 2\n"
    "    attributes: {assembly: System.Buffers, call-line: '9', declared: 'Pool:Return()'}\n"
    "    calls: [{name: 'Bucket:Push()', offset: 1}]\n"
    "- name: 'App:Cold()'\n"
    "  attributes: {assembly: App, samples: '1', file: /src/App.cs, first-line: '30'}\n"
    "  calls: [{name: 'SharedPool:Return()', offset: 2, attributes: {assembly: System.Buffers, call-line: "
    "'31'}}]\n"
    "- name: 'Map:Find()'\n"
    "  attributes: {assembly: System.Collections, samples: '500'}\n"
    "  calls: [{name: 'Map:Hash()', offset: 1}, {name: 'Bucket:Push()', offset: 2}]\n";

static inlay_table *table;

static void load(void)
{
    inlay_error error;
    FILE *stream = fmemopen((void *)recording, strlen(recording), "r");
    cr_assert_eq(inlay_table_read(&table, stream, "recording.yaml", NULL, &error), INLAY_OK, "%s",
                 error.message);
    fclose(stream);
}

static void unload(void)
{
    inlay_table_free(table);
}

TestSuite(remedy, .init = load, .fini = unload);

static struct remedy remedy_of(const char *callee, uint32_t verdict, const char *root)
{
    static inlay_rule rule;
    rule = (inlay_rule){.callee = callee, .verdict = verdict, .root = root};
    return remedy_find(&rule, (inlay_table *[SIDES]){table, table});
}

Test(remedy, a_method_of_the_user_gets_an_attribute_unless_the_rule_is_narrow)
{
    struct remedy remedy = remedy_of("App:Step", INLAY_NOINLINE, NULL);
    cr_expect(remedy.kind == REMEDY_ATTRIBUTE && remedy.place_count == 1 && remedy.places->line == 20);
    cr_expect_eq(remedy_of("App:Step", INLAY_NOINLINE, "App:Sum").kind, REMEDY_NONE_FOR_NARROW_RULE);
}

Test(remedy, a_veto_in_a_library_wraps_the_hot_call_as_the_source_names_it)
{
    struct remedy remedy = remedy_of("SharedPool:Return", INLAY_NOINLINE, NULL);
    cr_assert(remedy.kind == REMEDY_WRAPPER && remedy.call_count == 1);
    cr_expect_str_eq(remedy.calls->callee, "Pool:Return()");
    cr_expect(remedy.calls->place.line == 9 && remedy.calls->is_direct && !remedy.is_partial);
    cr_expect_eq(remedy_of("SharedPool:Return", INLAY_NOINLINE, "App:Cold").calls->place.line, 31);
}

Test(remedy, a_deeper_veto_wraps_the_call_of_the_user_and_admits_what_it_misses)
{
    struct remedy remedy = remedy_of("Bucket:Push", INLAY_NOINLINE, NULL);
    cr_assert(remedy.kind == REMEDY_WRAPPER && remedy.call_count == 1);
    cr_expect(remedy.calls->place.line == 9 && !remedy.calls->is_direct && remedy.is_partial);
}

Test(remedy, there_is_none_for_a_force_in_a_library_or_a_veto_that_only_it_meets)
{
    cr_expect_eq(remedy_of("SharedPool:Return", INLAY_INLINE, NULL).kind, REMEDY_NONE_FOR_LIBRARY_FORCE);
    cr_expect_eq(remedy_of("Map:Hash", INLAY_NOINLINE, NULL).kind, REMEDY_NONE_INSIDE_LIBRARY);
}
