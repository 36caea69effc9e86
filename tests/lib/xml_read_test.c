#include <stdlib.h>

#include "scripts.h"

TestSuite(xml_read, .timeout = 120);

#define TOKEN(number) "<Token>0600000" #number "</Token>"
#define METHOD(content) "<Method>" TOKEN(1) content "</Method>"
#define CALL(number, content) "<Inline>" TOKEN(number) "<Offset>" #number "</Offset>" content "</Inline>"
#define OTHER_METHOD "<Method>" TOKEN(9) "</Method>"

static inlay_table *load_sample(const char *name)
{
    char path[1024];
    snprintf(path, sizeof path, "%s/%s.xml", SAMPLES_DIR, name);
    struct buffer warnings = {0};
    inlay_options options = collecting_options(&warnings);
    inlay_table *table = NULL;
    inlay_error error;
    cr_assert_eq(inlay_table_load(&table, path, &options, &error), INLAY_OK, "%s", error.message);
    cr_expect_eq(warnings.size, 0, "%s", inl_buffer_string(&warnings));
    return table;
}

static void expect_sample(const char *name, unsigned inlines, unsigned failures)
{
    inlay_table *table = load_sample(name);
    unsigned counts[3] = {0};
    for (inlay_node node = 1; node < inlay_table_sizes(table).nodes; node++)
        counts[inlay_node_parent(table, node) ? 1 + (inlay_node_entry(table, node).flags & INLAY_FAILED)
                                              : 0]++;
    cr_expect(counts[0] == 3 && counts[1] == inlines && counts[2] == failures, "%s", name);

    inlay_engine *engine = NULL;
    cr_assert_eq(inlay_open_table(&engine, table, NULL, NULL), INLAY_OK);
    inlay_context root = inlay_begin(engine, (inlay_method){0x06000001, 0xf793b2d0, 0}, 0);
    inlay_context get = inlay_find(root, (inlay_method){0x06000003, 0xd48cf4e1, 0}, 24);
    cr_expect_eq(inlay_find(get, (inlay_method){0x06000004, 0xd5e3a089, 0}, 1).verdict, INLAY_INLINE, "%s",
                 name);
    cr_expect_eq(inlay_find(get, (inlay_method){0x06000005, 0xd8e77170, 0}, 9).verdict,
                 failures ? INLAY_NOINLINE : INLAY_UNLISTED, "%s", name);
    cr_expect_eq(inlay_find(root, (inlay_method){0x06000006, 0xc39b1799, 0}, INLAY_UNKNOWN_OFFSET).verdict,
                 INLAY_INLINE, "%s", name);
    inlay_end(root);
    inlay_close(engine);
}

Test(xml_read, every_dialect)
{
    static const char *const dumps[] = {"x0-attributes",
                                        "x1-decimal-no-callee-hash",
                                        "x2-decimal",
                                        "x3-decimal-policy-prejit",
                                        "x4-hex",
                                        "x5-success-attribute",
                                        "x6-current",
                                        "x6-current-policy-data",
                                        "x6-two-runs-noise-no-footer"};
    for (size_t i = 0; i < sizeof dumps / sizeof *dumps; i++)
        expect_sample(dumps[i], 5, 2);
    expect_sample("xp-performance-explorer", 5, 0);
    expect_sample("replay-decimal", 5, 0);
    expect_sample("replay-hex", 5, 0);
    expect_sample("replay-hex-two-offsets", 7, 0);
}

Test(xml_read, keeps_every_detail)
{
    inlay_table *table = load_sample("x6-current-policy-data");
    inlay_node main = inlay_node_child(table, INLAY_SCRIPT);
    inlay_node get = inlay_node_next(table, inlay_node_next(table, inlay_node_child(table, main)));
    inlay_entry entry = inlay_node_entry(table, get);
    cr_expect_str_eq(entry.name, "Demo.Box`1[int]:Get():int:this");
    cr_expect_str_eq(entry.reason, "profitable inline");
    cr_expect_eq(entry.il_size, 22);
    cr_expect_eq(entry.flags, INLAY_DEVIRTUALIZED | INLAY_GUARDED | INLAY_UNBOXED);
    cr_expect_str_eq(inlay_node_value(table, get, "m_Multiplier"), "4.30");
    cr_expect_str_eq(inlay_node_value(table, get, INLAY_KEY_POLICY), "ExtendedDefaultPolicy");
    cr_expect_str_eq(inlay_node_value(table, get, INLAY_KEY_DATA), "");
    cr_expect_str_eq(inlay_node_value(table, main, INLAY_KEY_HOT_SIZE), "96");
    cr_expect_str_eq(inlay_node_value(table, INLAY_SCRIPT, INLAY_KEY_POLICY), "ExtendedDefaultPolicy");
    inlay_table_free(table);

    table = load_sample("x3-decimal-policy-prejit");
    cr_expect_str_eq(inlay_node_value(table, 1, INLAY_KEY_PREJIT_DECISION), "failed this callee");
    inlay_table_free(table);
}

Test(xml_read, our_own_elements)
{
    struct loaded loaded = load_bytes(
        inl_span(
            "<InlineForest><UnlistedMethods>jit</UnlistedMethods><UnlistedCalls>legacy</UnlistedCalls>"
            "<Rules><Rule><Verdict>noinline</Verdict><Callee>A:*</Callee><Root>B</Root><Offset>7</Offset>"
            "</Rule><Rule><Callee>C</Callee><Verdict>inline</Verdict></Rule></Rules>" METHOD(
                "<Id>12</Id><Variant>tier1+osr@42</Variant><UnlistedCalls>inline</UnlistedCalls>")),
        0);
    cr_assert(loaded.table, "%s", loaded.error.message);
    cr_expect_eq(inlay_node_entry(loaded.table, INLAY_SCRIPT).unlisted_methods, INLAY_FALLBACK_HOST);
    cr_expect_eq(inlay_node_entry(loaded.table, INLAY_SCRIPT).unlisted_calls, INLAY_FALLBACK_LEGACY);
    inlay_entry root = inlay_node_entry(loaded.table, 1);
    cr_expect_eq(root.method.id, 0x12);
    cr_expect_eq(root.variant, INLAY_VARIANT_TIER1 | INLAY_VARIANT_OSR | 42 << INLAY_VARIANT_OSR_SHIFT);
    cr_expect_eq(root.unlisted_calls, INLAY_FALLBACK_INLINE);
    inlay_rule first = inlay_table_rule(loaded.table, 0);
    inlay_rule second = inlay_table_rule(loaded.table, 1);
    cr_expect(!strcmp(first.callee, "A:*") && !strcmp(first.root, "B") && first.has_offset &&
              first.offset == 7 && first.verdict == INLAY_NOINLINE);
    cr_expect(!strcmp(second.callee, "C") && !second.root && !second.has_offset &&
              second.verdict == INLAY_INLINE);
    cr_expect_null(inlay_table_rule(loaded.table, 2).callee);
    loaded_free(&loaded);
}

Test(xml_read, layouts_that_trip_a_line_scanner)
{
    const char *expected = "6000001<6000002@2 6000003@3<6000004@4>>";
    expect_script(
        METHOD("<Inlines>" CALL(2, "<Inlines/>") CALL(3, "<Inlines>" CALL(4, "") "</Inlines>") "</Inlines>"),
        0, expected, "");
    expect_script(METHOD(CALL(2, "<Inlines></Inlines>") "<!-- " CALL(5, "") " -->" CALL(3, CALL(4, ""))), 0,
                  expected, "");
    expect_script("<Method >\r\n\t<Inlines><Inline><Inlines /><Offset> 0x2 </Offset>" TOKEN(
                      2) "</Inline\n>" CALL(3, CALL(4, "")) "</Inlines><?pi x?>" TOKEN(1) "</Method>",
                  0, expected, "");
    expect_script("<InlineForest><!-- " METHOD("") " --><![CDATA[" METHOD("") "]]></InlineForest>", 0, "",
                  "");
    expect_script("<InlineForest xmlns:xsi='x' />", 0, "", "");
}

Test(xml_read, values)
{
    expect_script(
        METHOD("<Name> a&lt;&#x20ac;&#65;<![CDATA[<&>]]><!-- x -->\r\nb\\x01\\x\\x20 </Name><Reason/>"), 0,
        "6000001'a<€A<&>\nb\x01\\x '", "");
    expect_script(METHOD("<Name>cut \xe2\x82</Name><HotSize>0x10</HotSize>"), 0,
                  "6000001'cut \xe2\x82'{hot-size=16}", "");
    expect_script(METHOD(CALL(2, "<Guarded>TRUE</Guarded><Unboxed>0</Unboxed><CollectData>1</CollectData>")),
                  0, "6000001<6000002@2[28]>", "");
    expect_script(METHOD("<Attribute Name='a\tb&amp;'>c</Attribute>"), 0, "6000001{a b&=c}", "");
}

Test(xml_read, identities)
{
    expect_script("<Method><Name>Demo.App:Idle()</Name></Method>", 0, "0:f24fc3f6'Demo.App:Idle()'", "");
    expect_script(METHOD("<FailedInline><Token>00000000</Token><Name>[unknown]</Name></FailedInline>"), 0,
                  "6000001<!0'[unknown]'[80]>", "");
    expect_script("<Method><Name>D\xe9mo:Main()</Name></Method>", 0, "0:b68e3a5a'D\xe9mo:Main()'",
                  "(memory):1:1: this name is not clean UTF-8, so its hash may match nothing: save the file "
                  "as UTF-8\n");
    expect_refusal("<Method><Name>App:Main</Name></Method>", "1:1: \"App:Main\" has no signature");
    expect_refusal("<Method/>", "1:1: a method or call needs a name, token, hash or id");
}

Test(xml_read, the_token_tells_the_radix)
{
    expect_script("<Method><Hash>12345678</Hash><Token>06000001</Token></Method>"
                  "<Method><Hash>12345678</Hash><Token>100663297</Token></Method>"
                  "<Method><Token>0x06000001</Token><Hash>4153651920</Hash></Method>"
                  "<Method><Token>0x06000001</Token><Hash>f793b2d0</Hash></Method>"
                  "<Method><Token>100663297</Token><Hash>0x10</Hash></Method>",
                  0, "6000001:12345678 6000001:bc614e 6000001:f793b2d0 6000001:f793b2d0 6000001:10", "");
    expect_script(METHOD("<Inline><Token>6000002</Token><Hash>10</Hash></Inline>"), 0, "6000001<6000002:10>",
                  "");
    expect_script("<Method><Token>17</Token><Inline><Hash>10</Hash></Inline></Method>", 0, "11<0:a>", "");
    expect_refusal("<Method><Hash>12345678</Hash></Method>", "1:9: this Hash could be hex or decimal");
    expect_refusal("<Method><Token>6000001</Token></Method>", "1:9: this Token could be hex or decimal");
    expect_refusal(METHOD("<Hash>4153651920</Hash>"), "1:32: Hash must be a 32-bit hex number");
}

Test(xml_read, unknown_names_warn_once)
{
    expect_script("<InlineForest x='1'>\n<Meta><Name>n</Name></Meta>\n" METHOD(
                      "<Inline>" TOKEN(2) "\n<Ofset>5</Ofset><Ofset><a>&x;<![CDATA[<]]></a></Ofset></Inline>"
                                          "<Callers>" OTHER_METHOD "</Callers>"),
                  0, "6000001<6000002>",
                  "(memory):1:15: skipping the unknown attribute \"x\"\n"
                  "(memory):2:1: skipping the unknown element \"Meta\"\n"
                  "(memory):4:1: skipping the unknown element \"Ofset\"\n"
                  "(memory):4:64: skipping the call graph in \"Callers\"\n");
}

Test(xml_read, a_programs_output_is_ignored)
{
    expect_script("List<int> a < b <? <!x\n" METHOD("") "at P.<Main>$()\n<Name>" OTHER_METHOD "<", 0,
                  "6000001 6000009", "");
}

Test(xml_read, runs_that_disagree_warn)
{
    expect_script(
        "<InlineForest><Policy>A</Policy><UnlistedCalls>jit</UnlistedCalls>\n"
        "<Policy>A</Policy>\n<Policy>B</Policy>\n<UnlistedCalls>inline</UnlistedCalls>",
        0, "",
        "(memory):3:1: this value of \"policy\" replaces a different one from earlier in the file\n"
        "(memory):4:1: this value of \"UnlistedCalls\" replaces a different one from earlier in the file\n");
}

Test(xml_read, a_record_cut_anywhere_is_dropped_with_a_warning)
{
    const char *record =
        METHOD("<Name>a&amp;b</Name><Inlines>" CALL(2, "<DefaultPolicy m_A=\"1\" />") "</Inlines>");
    for (size_t size = 2; size < strlen(record); size++) {
        struct buffer script = {0};
        inl_buffer_printf(&script, OTHER_METHOD "\n%.*s", (int)size, record);
        const char *warning = "(memory):2:1: dropping this record, which is cut off\n";
        expect_script(inl_buffer_string(&script), 0, "6000009", warning);
        inl_buffer_text(&script, "<?xml version=\"1.0\"?>\n<InlineForest><Methods>" OTHER_METHOD);
        expect_script(inl_buffer_string(&script), 0, "6000009 6000009", warning);
        inl_buffer_free(&script);
    }
}

static const struct {
    const char *record, *message;
} damage[] = {
    {METHOD(CALL(2, "<Offset>3</Offset>")), "1:81: Offset is given twice"},
    {METHOD("<Inline>" TOKEN(2) "<Offset>1a</Offset></Inline>"),
     "1:63: Offset must be a 32-bit decimal number, not \"1a\""},
    {METHOD("<ILSize>4294967296</ILSize>"), "1:32: ILSize must be a 32-bit decimal number"},
    {"<Method><Token>xyz</Token></Method>", "1:9: Token must be a 32-bit number"},
    {METHOD("<Hash></Hash>"), "1:32: Hash must be a 32-bit number"},
    {METHOD("<Id>g</Id>"), "1:32: Id must be a 64-bit hex number"},
    {METHOD("<Variant>tier2</Variant>"), "1:32: Variant must be tier0,"},
    {METHOD("<UnlistedCalls>no</UnlistedCalls>"), "1:32: UnlistedCalls must be noinline,"},
    {METHOD(CALL(2, "<Guarded>yes</Guarded>")), "1:81: Guarded must be true or false"},
    {METHOD("<Inline Success='no'/>"), "1:40: Success must be true or false"},
    {METHOD("<FailedInline Success='true'/>"), "1:46: a failed inline cannot be a Success"},
    {METHOD("<Name>é & b</Name>"), "1:40: \"&\" does not start a known entity"},
    {METHOD("<Name>&#0;</Name>"), "1:38: \"&\" does not start a known entity"},
    {METHOD("<Name>\\x00</Name>"), "1:32: a name or value holds a NUL byte"},
    {METHOD("<Name>P:<Main>$()</Name>"), "1:40: expected </Name>, not <Main>; in a value, write &lt;"},
    {METHOD("<Name>a < b</Name>"), "1:40: \"<\" does not start a tag"},
    {METHOD("<Inlines>" CALL(2, "")), "1:99: expected </Inlines>, not </Method>"},
    {METHOD("<Offset>1</Offset>"), "1:32: <Offset> is not allowed in <Method>"},
    {METHOD("hello\n"), "1:32: the text \"hello\" is not in any field"},
    {METHOD("<Odd>"), "1:32: <Odd> is never closed"},
    {METHOD("<Odd></Even>"), "1:32: <Odd> is closed by </Even>"},
    {METHOD("<Attribute>x</Attribute>"), "1:32: an Attribute needs Name"},
    {METHOD("<Attribute Name='a'/><Attribute Name='a'/>"), "1:53: the attribute \"a\" is given twice"},
    {"<Method token=06000001></Method>", "1:9: the tag <Method needs a \">\" here"},
    {"<Method>" TOKEN(1), "1:32: <Method> is not allowed in <Method>"},
    {"<Inlines>" CALL(2, "") "</Inlines></Method>", "1:1: <Inlines> is outside any <Method>"},
    {"<Rule><Callee>A</Callee></Rule>", "1:1: a rule needs a verdict"},
    {"<Rule><Verdict>maybe</Verdict></Rule>", "1:7: Verdict must be inline or noinline"},
    {"<Rule><Callee>A</Callee><Root> </Root><Verdict>inline</Verdict></Rule>", "1:1: a rule's Root is empty"},
    {"<Rule><Callee>A</Callee><root>B</root></Rule>", "1:25: <root> is not allowed in <Rule>"},
    {"<unlistedMethods>jit</unlistedMethods>", "1:2: write <UnlistedMethods>"},
    {"<Rule><Name>A</Name></Rule>", "1:7: <Name> is not allowed in <Rule>"},
};

Test(xml_read, damage_is_refused_or_leniently_dropped)
{
    for (size_t i = 0; i < sizeof damage / sizeof *damage; i++) {
        struct buffer script = {0};
        inl_buffer_printf(&script, "%s" OTHER_METHOD, damage[i].record);
        expect_refusal(inl_buffer_string(&script), damage[i].message);

        struct loaded loaded = load_bytes((struct span){script.data, script.size}, INLAY_LENIENT);
        const char *warnings = inl_buffer_string(&loaded.warnings);
        cr_assert(loaded.table, "%s", loaded.error.message);
        cr_expect_eq(inlay_table_sizes(loaded.table).nodes, 2, "%s", damage[i].record);
        cr_expect_eq(inlay_node_entry(loaded.table, 1).method.token, 0x06000009);
        cr_expect(strstr(warnings, damage[i].message) && strchr(warnings, '\n')[1] == '\0', "%s", warnings);
        loaded_free(&loaded);
        inl_buffer_free(&script);
    }
}

Test(xml_read, some_faults_end_even_a_lenient_read)
{
    expect_refusal("<!DOCTYPE a [<!ENTITY b 'c'>]>" METHOD(""), "1:1: a DOCTYPE is not allowed");
    expect_refusal(METHOD("") "\n<!-- " OTHER_METHOD, "2:1: this \"<!--\" has no \"-->\"");
    expect_refusal("<Method>" TOKEN(1) "</Methods>", "1:32: expected </Method>, not </Methods>");
    expect_refusal("", "the file is empty");
}

Test(xml_read, encodings)
{
    static const char utf16[] = "\xff\xfe<\0M\0e\0t\0h\0o\0d\0 \0t\0o\0k\0e\0n\0=\0'\0"
                                "7\0'\0 \0r\0e\0a\0s\0o\0n\0=\0'\0\xe9\0'\0/\0>\0";
    struct loaded loaded = load_bytes((struct span){utf16, sizeof utf16 - 1}, 0);
    cr_assert(loaded.table, "%s", loaded.error.message);
    cr_expect_str_eq(inlay_node_entry(loaded.table, 1).reason, "é");
    loaded_free(&loaded);

    loaded = load_bytes((struct span){utf16, sizeof utf16 - 2}, 0);
    cr_expect_str_eq(loaded.error.message, "(memory):1:30: this is not valid UTF-16LE");
    loaded = load_bytes((struct span){utf16 + 2, sizeof utf16 - 3}, 0);
    cr_expect(strstr(loaded.error.message, "if it is UTF-16, save it with a byte-order mark"));

    expect_script("\xef\xbb\xbf" METHOD(""), 0, "6000001", "");
    expect_script("<?xml version='1.0' encoding='windows-1252'?>" METHOD("<Name>\x80</Name>"), 0,
                  "6000001'€'", "");
    expect_refusal("<?xml version='1.0' encoding='klingon'?>" METHOD(""), "the encoding \"klingon\"");
    expect_refusal("<?xml version='1.0' encoding=\"utf-16\"?>" METHOD(""),
                   "says UTF-16, but the file is not");
}
