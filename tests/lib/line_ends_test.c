/* Every text reader gives the same line and column, whichever line ends a file has. */
#include "scripts.h"

/* Replaces the LFs by the given line ends, used in turn. */
static struct buffer with_line_ends(const char *script, const char *const ends[2])
{
    struct buffer text = {0};
    for (size_t lines = 0; *script; script++) {
        if (*script == '\n')
            inl_buffer_text(&text, ends[lines++ % 2]);
        else
            inl_buffer_append(&text, script, 1);
    }
    return text;
}

static void expect_places(const char *script, const char *warning, uint32_t line, uint32_t column)
{
    static const char *const ends[][2] = {{"\n", "\n"}, {"\r\n", "\r\n"}, {"\r", "\r"}, {"\r", "\r\n"}};
    for (size_t i = 0; i < sizeof ends / sizeof *ends; i++) {
        struct buffer text = with_line_ends(script, ends[i]);
        struct loaded loaded = load_bytes((struct span){text.data, text.size}, 0);
        cr_expect(loaded.error.line == line && loaded.error.column == column, "line ends %zu: %s", i,
                  loaded.error.message);
        const char *warnings = inl_buffer_string(&loaded.warnings);
        cr_expect(strstr(warnings, warning), "line ends %zu: %s", i, warnings);
        loaded_free(&loaded);
        inl_buffer_free(&text);
    }
}

Test(line_ends, xml)
{
    expect_places("<Method>\n\n  <Odd/>\n  <Token>xyz</Token>\n</Method>\n", "(memory):3:3: ", 4, 3);
    /* This error lies before the warning, so the place is counted backwards. */
    expect_places("<Methods>\n <Method>\n\n  <Odd/>\n</Method>\n", "(memory):4:3: ", 2, 2);
}

Test(line_ends, yaml)
{
    expect_places("methods:\n\n- token: 1\n  colour: red\n", "", 4, 3);
    expect_places("methods:\n\n- token: 1\n  name: \"\xff\"\n", "", 4, 10);
}

Test(line_ends, text_trees)
{
    expect_places("output\n\nInlines into 06000001 A:B():int\n"
                  "  [INL01 IL=0005 TR=000003 06000002] [INLINED: small] A:C():int\n"
                  "  [INL02 IL=0007 TR=000004 06000003] [INLINED: sm\nBudget:\n",
                  "(memory):3:1: ", 5, 3);
}

Test(line_ends, text_in_another_encoding)
{
    expect_places("<?xml version='1.0' encoding='ASCII'?>\n\n<Method>\n  \xff", "", 4, 3);
}
