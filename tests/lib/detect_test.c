/* A form is told by its content, even when it quotes another. */
#include "forms.h"

#include <criterion/criterion.h>

#define XML "<Method>\n<Token>06000001</Token>\n</Method>\n"
#define TREE "Inlines into 06000001 [hash=0] <unknown>:\n"
#define YAML "methods:\n- {token: 0x06000001, calls: []}\n"

Test(detect, each_form_among_look_alikes)
{
    static const char *const texts[] = {
        "methods: 12\nrules: loaded\n" XML,
        "version: 2\nname: app\n" XML,
        "cannot find <Methods>\n[FAILED: test] one\n" XML,
        "Loading...<Method><Token>06000001</Token></Method>",
        "<?xml version=\"1.0\"?><!--\nmethods:\n" TREE "-->" XML,
        "Inlines into A:B()\n  " XML,
        "version: 8\nIt calls App:<Method>g__Local()\n" TREE,
        "<details>\n" TREE "</details>\n",
        "# <InlineForest>\n#" TREE "\nversion: 1\n" YAML,
        "{\"version\": 1, \"methods\": [{\"token\": 100663297, \"calls\": []}]}",
        "{\n \"version\": 1,\n \"methods\": [{\"token\": 100663297, \"calls\": []}]\n}",
    };
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        inlay_table *table = forms_read(inl_span(texts[i]), NULL);
        cr_expect_eq(inlay_table_sizes(table).nodes, 2, "%s", texts[i]);
        cr_expect_eq(inlay_node_entry(table, 1).method.token, 0x06000001, "%s", texts[i]);
        inlay_table_free(table);
    }
}

Test(detect, a_folded_name_stays_a_name)
{
    forms_expect("methods:\n- token: 1\n  calls: []\n  name: 'a\n    <Method>\n    Inlines into A:B()'\n", 0,
                 TYPED_OUTLINE "\na <Method> Inlines into A:B() 1:0 calls=noinline", NO_WARNINGS);
}

Test(detect, a_mistake_at_the_top_of_a_sidecar_is_named)
{
    forms_expect_error("Metods:\n- name: 'A:<Method>b()'\n", INLAY_ERROR_FORMAT,
                       "in:1:1: a script has no key 'Metods'");
    forms_expect_error("version: 1\nrule:\n- callee: A\n", INLAY_ERROR_FORMAT,
                       "in:2:1: a script has no key 'rule'");
    forms_expect_error("- name: A:B()\n", INLAY_ERROR_FORMAT, "in:1:1: a script must be a mapping");
}

Test(detect, anything_else_is_not_a_script)
{
    static const char *const texts[] = {" \n", "# methods:\n", "error: no such file\n",    "<html></html>",
                                        "{}",  "\177ELF\1\2",  "Inlines into the caller\n"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        forms_expect_error(texts[i], INLAY_ERROR_FORMAT, "in: this is not a script");
}

Test(detect, the_report_of_another_tool_is_named)
{
    static const struct {
        const char *text, *tool;
    } cases[] = {
        {"a.c:9:4: remark: 'f' inlined into 'g' with (cost=5) [-Rpass=inline]\n  9 | name: f();\n",
         "clang's remarks"},
        {"--- !Missed\nPass:            inline\nName:            NoDefinition\nArgs:\n  - Callee:          "
         "f\n"
         "    DebugLoc:        { File: a.c, Line: 1, Column: 0 }\n  - Reason:          big\n...\n",
         "LLVM's optimisation record"},
        {"# Run: make\na.c:2:1: optimized:  Inlining f/1 into g/2.\n", "gcc's report"},
        {"a.c:2:1: missed:   not inlinable: g/2 -> f/1, function body not available\n", "gcc's report"},
        {"# shop\n./a.go:9:14: inlining call to f\n", "the Go compiler's report"},
        {"   75    3    A::g (9 bytes)\n      @ 1   A::f (4 bytes)   inline (hot)\n", "HotSpot's report"},
        {"<?xml version='1.0' encoding='UTF-8'?>\n<hotspot_log version='160 1'>\n", "HotSpot's log"},
        {"BZh91AY&SY", "compressed, or an archive; unpack it first"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char message[100];
        snprintf(message, sizeof message, "in: this is not a script: it is %s", cases[i].tool);
        forms_expect_error(cases[i].text, INLAY_ERROR_FORMAT, message);
    }
}
