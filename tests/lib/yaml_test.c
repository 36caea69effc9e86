/* The sidecar as people write it by hand. */
#include "forms.h"

#include <criterion/criterion.h>

#define MAIN "Demo.App:Main():int"
#define ADD "Demo.App:Add(int,int):int"

static void expect(const char *text, const char *outline)
{
    forms_expect(text, 0, outline, NO_WARNINGS);
}

static void refuse(const char *text, const char *message)
{
    forms_expect_error(text, INLAY_ERROR_FORMAT, message);
}

Test(yaml, names_are_enough_however_the_file_is_laid_out)
{
    static const char *const layouts[] = {
        "methods:\n  - name: \"" MAIN "\"\n    calls:\n      - {name: \"" ADD "\", offset: 5}\n",
        "# <Method>\r\n---\r\nmethods:  # all\r\n- calls:\r\n  - offset: 0x5\r\n    name: " ADD
        "\r\n  name: " MAIN,
        "\ufeff%YAML 1.1\n--- {methods: [{name: '" MAIN "', calls: [{name: '" ADD
        "', offset: '5', inline: Yes}]}]}\n...\n",
        "{\n\t\"methods\": [{\"name\": \"" MAIN "\", \"calls\": [{\"name\": \"" ADD
        "\", \"offset\": 5}]}]\n}",
        "  methods:\n  - name: >\n      " MAIN "\n    calls: !!seq\n    - {name: ' " ADD
        "', offset: !!int \"5\"}\n",
        "rules:\rattributes:\rmethods:\r- name: " MAIN "\r  calls: [{name: '" ADD "', offset: 5}]\r",
    };
    for (size_t i = 0; i < sizeof layouts / sizeof *layouts; i++)
        expect(layouts[i], TYPED_OUTLINE "\n" MAIN " 0:f793b2d0\n " ADD " 0:98e01476 @5 calls=jit");
}

Test(yaml, missing_calls_are_left_to_the_jit)
{
    expect("version: 1\nmethods:\n"
           "- {token: 1}\n"
           "- {token: 2, unlisted-calls: legacy}\n"
           "- token: 3\n"
           "  calls:\n"
           "  - {token: 4, offset: unknown, inline: false}\n"
           "  - {token: 5, offset: -1, inline: true}\n"
           "  - {token: 6, offset: '?', calls: []}\n"
           "  - {token: 7, calls: null}\n",
           "- 1:0 calls=jit\n- 2:0 calls=legacy\n- 3:0\n - 4:0 @-1 flags=1\n - 5:0 @-1 calls=jit\n - 6:0 "
           "@-1\n - 7:0 @*");
}

Test(yaml, rules_and_fallbacks_need_no_methods)
{
    expect("unlisted-methods: jit\nunlisted-calls: inline\nrules:\n- callee: A:B\n"
           "- {callee: '*', root: Main, offset: 0, inline: off}\n",
           " methods=jit calls=inline\ninline A:B in -\nnoinline * in Main @0");
}

Test(yaml, a_name_beside_a_token_is_a_label)
{
    expect("version: 1\nmethods: [{name: no, token: 100663297, id: 18446744073709551615, variant: 64, calls: "
           "[]}]",
           "no 6000001:0 id=ffffffffffffffff variant=40");
}

Test(yaml, a_garbled_name_that_is_the_key_warns)
{
    struct heard heard = {0};
    inlay_options options = forms_listening(&heard, 0);
    inlay_table_free(
        forms_read(inl_span("methods:\n- {name: 'A:\ufffd()', token: 1}\n- {name: 'A:\ufffd()'}"), &options));
    cr_expect(heard.count == 1 && strstr(heard.text, "in:3:3: this name is not clean UTF-8"), "%s",
              heard.text);
}

Test(yaml, is_written_for_the_eye)
{
    static const char text[] = "version: 1\n"
                               "unlisted-methods: jit\n"
                               "unlisted-calls: noinline\n"
                               "attributes:\n"
                               "  \"mode\": \"no\"\n"
                               "rules:\n"
                               "- {callee: \"Log:*\", offset: unknown, inline: false}\n"
                               "methods:\n"
                               "- name: \"" MAIN "\"\n"
                               "  variant: \"tier1+osr@42\"\n"
                               "  calls:\n"
                               "  - {name: \"" ADD "\", offset: 0, calls: []}\n"
                               "  - {name: \"" ADD "\"}\n"
                               "  - name: \"caf\u00e9\\\\xff\"\n"
                               "    offset: 24\n"
                               "    devirt: true\n"
                               "    token: 0x06000003\n"
                               "    calls:\n"
                               "    - {offset: 9, inline: false, reason: \"too big\", hash: 0x00000010}\n";
    inlay_table *table = forms_read(inl_span(text), NULL);
    struct buffer written = forms_write(table, INLAY_FORMAT_YAML, NULL);
    cr_expect_str_eq(written.data, text);
    inl_buffer_free(&written);
    inlay_table_free(table);
}

Test(yaml, bad_keys_are_errors_with_their_place)
{
    refuse("method:\n- name: A:B()\n",
           "in:1:1: a script has no key 'method'; its keys are version, methods,");
    refuse("methods:\n- token: 1\n  offset: 5\n", "in:3:3: a method has no key 'offset'");
    refuse("methods:\n- token: 1\n  token: 2\n", "in:3:3: the key 'token' is repeated in this method");
    refuse("attributes: {a: x, b: y, a: z}", "in:1:26: the attribute 'a' is repeated");
    refuse("attributes: {'': x}", "in:1:14: an attribute needs a key");
    refuse("methods:\n- &m {token: 1}\n- *m\n", "in:3:3: aliases are not allowed");
    refuse("methods:\n- {name: " ADD "}",
           "in:2:27: a method has no key 'int):int'; put names in double quotes");
    refuse("methods:\n- {token:1}", "in:2:4: a method has no key 'token:1'; put a space after the colon");
    refuse("methods:\n- {\u00a0token: 1}",
           "in:2:4: a method has no key '\u00a0token'; YAML does not take a no-break");
    refuse("methods:\n- {[a]: 1}", "in:2:4: a key must be a word");
    refuse("methods: []\n---\nmethods: []\n", "in:2:1: a second YAML document");
    refuse("version: 4\n", "in:1:10: the sidecar has version 4; this release of inlay reads versions 1 to 3");
    refuse("version: 0\n", "in:1:10: the sidecar has version 0;");
}

Test(yaml, bad_values_are_errors_with_their_place)
{
    refuse("methods:\n- token: 06000004",
           "in:2:10: 'token' must be hex after 0x, or decimal with no leading zero");
    refuse("methods:\n- hash: f793b2d0",
           "in:2:9: 'hash' must be a whole number, in decimal or in hex after 0x");
    refuse("methods:\n- hash: 0x100000000", "in:2:9: 'hash' must be a number of at most 32 bits");
    refuse("methods:\n- token:\n", "in:2:9: 'token' has no value");
    refuse("methods:\n- name: !!null ''\n", "in:2:9: 'name' has no value");
    refuse("methods:\n- name: [a]", "in:2:9: 'name' takes a single value");
    refuse("methods:\n- name: \u201cA:B()\u201d", "in:2:9: 'name' is in curly quotes");
    refuse("methods:\n- name: A:B()\u00a0", "in:2:9: 'name' starts or ends with a no-break space");
    refuse("methods:\n- name: !!binary QQ==", "in:2:9: the tag 'tag:yaml.org,2002:binary' means nothing");
    refuse("methods:\n- name: \"a\\0b\"", "in:2:9: ");
    refuse("methods:\n- name: A:B", "in:2:3: ");
    refuse("methods:\n- variant: 010", "in:2:12: 'variant' must be hex after 0x");
    refuse("methods:\n- variant: fast", "in:2:12: 'variant' must be tier0,");
    refuse("methods:\n- {token: 1, unidentified: true}", "in:2:3: a method with a token, hash or id is not");
    refuse("version:\u00a01",
           "in:1:1: a script must be a mapping, such as {methods: []}; YAML does not take");
    refuse("```yaml\nmethods: []\n```",
           "in:1:1: found character that cannot start any token; remove this Markdown");
    refuse("methods:\n- A:B()", "in:2:3: a method must be a mapping");
    refuse("methods:\n  name: A:B()", "in:2:3: 'methods' must be a list");
    refuse("attributes: []", "in:1:13: 'attributes' must be a mapping");
    refuse("unlisted-calls: host",
           "in:1:17: 'unlisted-calls' must be noinline, jit, inline or legacy, not 'host'");
    refuse("rules: [{callee: A, inline: maybe}]", "in:1:29: 'inline' must be true or false, not 'maybe'");
    refuse("rules: [{callee: A, offset: IL_0005}]", "in:1:29: 'offset' must be a number or unknown");
    refuse("rules: [{root: A}]", "in:1:9: a rule needs a callee pattern");
    refuse("rules: [{callee: A, root: ''}]", "in:1:9: a rule's 'root' is empty");
}

static void expect_hint(const char *text, const char *hint)
{
    inlay_table *table = NULL;
    inlay_error error;
    cr_expect_eq(forms_try_read(&table, inl_span(text), NULL, &error), INLAY_ERROR_FORMAT);
    cr_expect(error.line == 2 && strstr(error.message, hint), "%s", error.message);
}

Test(yaml, syntax_errors_name_the_slip)
{
    expect_hint("methods:\n\t- token: 1\n", "indented with spaces, not tabs");
    expect_hint("methods:\n- {name: A[int]:B()}\n", "put names and patterns in double quotes");
    expect_hint("methods:\n- name:\u00a0a: b: c\n", "no-break space");
    expect_hint("methods:\n- {name: \"A:B()\"\u00a0}\n", "the line has a no-break space");
    expect_hint("methods:\n- name: \"caf\xe9()\"\n", "UTF-8");
    expect_hint("methods:\n- name: \"A:B(", "quoted scalar that starts on line 2");
}

Test(yaml, lenient_drops_only_the_damaged_methods)
{
    forms_expect("methods:\n"
                 "- {token: 1, calls: []}\n"
                 "- {token: 2, calls: [{token: 3, ofset: [[1], *a]}, {token: 4}]}\n"
                 "- [5]\n"
                 "- {name: 'A:unsigned'}\n"
                 "- {token: 6, calls: []}\nversion: 1\n",
                 INLAY_LENIENT, "- 1:0\n- 6:0",
                 WARNINGS("in:3:33: a call has no key 'ofset'", "in:4:3:", "in:5:3:"));

    inlay_table *table = NULL;
    inlay_options lenient = {.flags = INLAY_LENIENT};
    cr_expect_eq(forms_try_read(&table, inl_span("methods: [{ofset: 1, \""), &lenient, NULL),
                 INLAY_ERROR_FORMAT);
    cr_expect_eq(forms_try_read(&table, inl_span("rules: [{}]"), &lenient, NULL), INLAY_ERROR_FORMAT);
}

static struct buffer with_repeats(const char *start, const char *repeated, size_t count, const char *end)
{
    struct buffer text = {0};
    inl_buffer_text(&text, start);
    while (count--)
        inl_buffer_text(&text, repeated);
    inl_buffer_text(&text, end);
    return text;
}

static void expect_limit(const char *start, const char *repeated, size_t count, uint64_t flags)
{
    struct buffer text = with_repeats(start, repeated, count, "");
    inlay_table *table = NULL;
    inlay_error error;
    cr_expect_eq(
        forms_try_read(&table, inl_span(inl_buffer_string(&text)), &(inlay_options){.flags = flags}, &error),
        INLAY_ERROR_LIMIT, "%s", error.message);
    cr_expect_eq(error.line, 2);
    inl_buffer_free(&text);
}

Test(yaml, limits_are_refused)
{
    expect_limit("methods:\n- ", "{token: 1, calls: [", 100000, 0);
    expect_limit("methods:\n- unknown: ", "[", 100000, INLAY_LENIENT);
    expect_limit("methods:\n- name: ", "x", INLAY_MAX_TEXT + 1, 0);
}

/* libyaml would refuse the byte at the end of these, if it read that far. */
Test(yaml, a_long_value_is_refused_before_its_end)
{
    static const char *const cases[][2] = {
        {"methods:\n- name: ", "abcdefgh"},
        {"methods:\n- name: \"", "a#b c\n  "},
        {"methods:\n- name: |\n", "    abc\n"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct buffer text = with_repeats(cases[i][0], cases[i][1], 1 << 20, "\xff");
        forms_expect_error(inl_buffer_string(&text), INLAY_ERROR_LIMIT,
                           "in:2:7: the next name or value exceeds the limit of 64 KiB");
        inl_buffer_free(&text);
    }
}

Test(yaml, comments_and_white_space_have_no_limit)
{
    static const char *const cases[][2] = {
        {"methods:\n", "# - {token: 2}\n"},
        {"methods: #", "one long line, "},
        {"methods:\n", "             \r\n"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct buffer text = with_repeats(cases[i][0], cases[i][1], 200000, "\n- token: 1\n");
        expect(inl_buffer_string(&text), TYPED_OUTLINE "\n- 1:0 calls=jit");
        inl_buffer_free(&text);
    }
}
