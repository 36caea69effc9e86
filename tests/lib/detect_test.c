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
                 "a <Method> Inlines into A:B() 1:0", NO_WARNINGS);
}

Test(detect, a_mistake_at_the_top_of_a_sidecar_is_named)
{
    forms_expect_error("Methods:\n- name: 'A:<Method>b()'\n", INLAY_ERROR_FORMAT,
                       "in:1:1: a script has no key 'Methods'");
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
