/* What a script means for the methods and calls that it does not mention, as an embedding compiler sees it.
 */
#include "forms.h"

#include <criterion/criterion.h>
#include <stdlib.h>

enum { JIT = INLAY_UNLISTED, YES = INLAY_INLINE, NO = INLAY_NOINLINE };

#define YAML_RULES "rules: [{callee: Forced}]\n"
#define YAML_METHOD "methods: [{token: 0x06000001, calls: [{token: 0x06000002, inline: false}]}]\n"
#define YAML_EMPTIED "methods: [{token: 0x06000001, calls: []}]\n"
#define XML(content) "<InlineForest>" content "</InlineForest>"
#define XML_RULE "<Rule><Callee>Forced</Callee><Verdict>inline</Verdict></Rule>"
#define XML_METHOD "<Method><Token>06000001</Token><Inlines /></Method>"
#define TEXT_TREE "Inlines into 06000001 A:B()\n  [0 IL=0005 TR=000003 06000002] [FAILED: big] A:C()\n"

static uint32_t verdict_in(inlay_engine *engine, uint32_t root_token)
{
    inlay_policy policy = {.engine = engine};
    inlay_compilation compilation;
    inlay_compilation_begin(&compilation, &policy, &(inlay_call){.method.token = root_token}, NULL);
    inlay_call unmentioned = {.method.token = 0x06000009};
    uint32_t verdict = inlay_attempt_preview(&compilation, NULL, &unmentioned).verdict;
    inlay_compilation_abandon(&compilation);
    return verdict;
}

static void expect_verdicts(struct span bytes, const char *text, uint32_t in_other, uint32_t in_first)
{
    inlay_engine *engine = NULL;
    inlay_error error;
    cr_assert_eq(inlay_open_memory(&engine, bytes.data, bytes.size, NULL, &error), INLAY_OK, "%s\n%s", text,
                 error.message);
    cr_expect_eq(verdict_in(engine, 0x06000008), in_other, "in an unlisted method of:\n%s", text);
    cr_expect_eq(verdict_in(engine, 0x06000001), in_first, "in method 06000001 of:\n%s", text);
    inlay_close(engine);
}

/* The verdicts on a call that the script does not mention, as it is and after conversion to each form. */
static void expect_meaning(const char *text, uint32_t in_other, uint32_t in_first)
{
    expect_verdicts(inl_span(text), text, in_other, in_first);
    inlay_table *table = forms_read(inl_span(text), NULL);
    for (inlay_format format = INLAY_FORMAT_XML; format <= INLAY_FORMAT_IMAGE; format++) {
        struct buffer written = forms_write(table, format, NULL);
        expect_verdicts((struct span){written.data, written.size}, text, in_other, in_first);
        inl_buffer_free(&written);
    }
    inlay_table_free(table);
}

Test(fallbacks, a_typed_sidecar_leaves_the_rest_to_the_compiler)
{
    expect_meaning(YAML_RULES, JIT, JIT);
    expect_meaning("rules:\n# - {callee: Forced}\n", JIT, JIT);
    expect_meaning(YAML_METHOD, JIT, JIT);
    expect_meaning(YAML_RULES YAML_METHOD, JIT, JIT);
    expect_meaning("methods: []", JIT, JIT);
    expect_meaning("methods:\n- token: 0x06000001\n  calls:\n# - {token: 2}\n", JIT, JIT);
}

Test(fallbacks, a_typed_sidecar_means_what_it_does_say)
{
    expect_meaning(YAML_EMPTIED, JIT, NO);
    expect_meaning(YAML_EMPTIED "unlisted-calls: inline", JIT, YES);
    expect_meaning("methods: [{token: 0x06000001, calls: [], unlisted-calls: jit}]", JIT, JIT);
    expect_meaning(YAML_METHOD "unlisted-methods: noinline", NO, JIT);
    expect_meaning(YAML_METHOD "unlisted-calls: noinline", JIT, NO);
    expect_meaning(YAML_RULES "unlisted-methods: noinline", NO, NO);
}

Test(fallbacks, rules_without_methods_leave_the_rest_to_the_compiler)
{
    expect_meaning("version: 1\n" YAML_RULES "methods: []\n", JIT, JIT);
    expect_meaning("version: 1\nrules:\n# - {callee: Forced}\n", JIT, JIT);
    expect_meaning(XML("<Rules>" XML_RULE "</Rules>"), JIT, JIT);
    expect_meaning(XML(XML_RULE), JIT, JIT);
    expect_meaning(XML("<Rules><!--" XML_RULE "--></Rules>"), JIT, JIT);
    expect_meaning("Inline script:\nInline rule: inline callee=Forced\n", JIT, JIT);
}

Test(fallbacks, a_printout_of_the_jit_leaves_the_rest_to_the_compiler)
{
    expect_meaning(TEXT_TREE, JIT, JIT);
    expect_meaning("Inliner: A.B - void  ()\nInlinee: A.C - void  ()\n", JIT, JIT);
}

Test(fallbacks, a_whole_forest_refuses_the_rest)
{
    expect_meaning(XML(XML_METHOD), NO, NO);
    expect_meaning(XML(XML_RULE XML_METHOD), NO, NO);
    expect_meaning(XML("<Policy>ReplayPolicy</Policy>"), NO, NO);
    expect_meaning(XML("<UnlistedMethods>jit</UnlistedMethods>" XML_METHOD), JIT, NO);
    expect_meaning("version: 1\n" YAML_RULES YAML_METHOD, NO, NO);
    expect_meaning(YAML_METHOD "version: 1\n", NO, NO);
    expect_meaning("version: 1\nmethods: []\n", NO, NO);
    expect_meaning("Inline script:\n" TEXT_TREE, NO, NO);
}

Test(fallbacks, a_version_after_the_methods_counts_as_one_before_them)
{
    forms_expect(YAML_EMPTIED "version: 1\n", 0, "- 6000001:0", NO_WARNINGS);
}

Test(fallbacks, are_always_written)
{
    enum { FIRST_SECTION_AT = 40, FALLBACKS_AT = 46 };
    inlay_table *table = forms_read(inl_span(XML(XML_METHOD)), NULL);
    struct buffer xml = forms_write(table, INLAY_FORMAT_XML, NULL);
    struct buffer yaml = forms_write(table, INLAY_FORMAT_YAML, NULL);
    struct buffer image = forms_write(table, INLAY_FORMAT_IMAGE, NULL);
    cr_expect(strstr(xml.data, "<UnlistedMethods>noinline</UnlistedMethods>\n<UnlistedCalls>noinline<"));
    cr_expect(strstr(yaml.data, "\nunlisted-methods: noinline\nunlisted-calls: noinline\n"));
    uint64_t nodes = 0;
    memcpy(&nodes, image.data + FIRST_SECTION_AT, sizeof nodes);
    cr_expect_arr_eq(image.data + nodes + FALLBACKS_AT, "\1\1", 2);
    inl_buffer_free(&xml);
    inl_buffer_free(&yaml);
    inl_buffer_free(&image);
    inlay_table_free(table);
}

Test(fallbacks, rules_alone_are_not_written_for_a_checked_jit)
{
    inlay_table *table = forms_read(inl_span(YAML_RULES), NULL);
    FILE *stream = tmpfile();
    inlay_error error;
    cr_expect_eq(inlay_table_write(table, stream, "out", INLAY_FORMAT_JIT_HEX, NULL, &error),
                 INLAY_ERROR_FORMAT);
    cr_expect(strstr(error.message, "would turn all inlining off"), "%s", error.message);
    cr_expect_eq(ftell(stream), 0);
    fclose(stream);
    inlay_table_free(table);
}

Test(fallbacks, keywords_are_read_in_any_letter_case)
{
    static const char *const texts[] = {
        "Version: 1\nUnlisted-Methods: JIT\nUNLISTED-CALLS: Inline\n"
        "Rules: [{Callee: A, Offset: UNKNOWN, Inline: FALSE}]\n"
        "Methods: [{Name: 'A:B()', Hash: 0X1, Variant: Tier1+OSR@3,\n"
        "           Calls: [{Name: 'A:C()', Hash: 2, Inline: No}]}]",
        XML("<UnlistedMethods>Jit</UnlistedMethods><UnlistedCalls>INLINE</UnlistedCalls>"
            "<Rule><Callee>A</Callee><Offset>-1</Offset><Verdict>NoInline</Verdict></Rule>"
            "<Method><Name>A:B()</Name><Hash>1</Hash><Variant>TIER1+Osr@3</Variant>"
            "<FailedInline><Name>A:C()</Name><Hash>2</Hash></FailedInline></Method>"),
        "inline Script: Unlisted-Methods=JIT unlisted-calls=INLINE\nINLINE RULE: NoInline Callee=A il=?\n"
        "Inlines into [hash=1 Variant=Tier1+OSR@3] A:B():\n  [0 IL=* Hash=2] [failed:] A:C()\n"
        "inline script: a program printed this\n",
    };
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        forms_expect(texts[i], 0,
                     " methods=jit calls=inline\nA:B() 0:1 variant=322\n A:C() 0:2 @* flags=1\n"
                     "noinline A in - @-1",
                     NO_WARNINGS);
}

Test(fallbacks, a_heading_before_a_dump_is_not_a_key)
{
    expect_meaning("Methods:\n" XML(XML_METHOD), NO, NO);
}
