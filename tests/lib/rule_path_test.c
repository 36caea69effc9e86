/* Rules that name one call: the conditions on its path, and exact names. */
#include "forms.h"
#include "policy_host.h"
#include "scripts.h"

enum { MAX_PATH = 4 };

/* The calls from the root down, which end at a token of 0. */
struct hop {
    uint32_t token, offset, flags;
};

static inlay_call call_of(struct hop hop)
{
    inlay_call call = host_call(hop.token);
    call.offset = hop.offset;
    call.flags = hop.flags;
    return call;
}

static bool sites_match(const inlay_rule *rule, const struct hop *path)
{
    inlay_site root = {.method.name = "Demo.App:M1(int):int"}, sites[MAX_PATH];
    char names[MAX_PATH][sizeof "Demo.App:M4294967295(int):int"];
    size_t count = 0;
    for (; count < MAX_PATH && path[count].token; count++) {
        snprintf(names[count], sizeof *names, "Demo.App:M%u(int):int", path[count].token);
        sites[count] = (inlay_site){.parent = count ? &sites[count - 1] : &root,
                                    .method = {.method.token = path[count].token, .name = names[count]},
                                    .offset = path[count].offset,
                                    .flags = path[count].flags};
    }
    return inlay_rule_path_matches(rule, &sites[count - 1]);
}

/* The rule that decides the last call, or -1. Each parent's storage is reused, as a host may do. */
static int deciding_rule(struct host *host, const struct hop *path)
{
    inlay_attempt attempt = host_attempt_call(host, NULL, call_of(path[0]));
    for (size_t i = 1; i < MAX_PATH && path[i].token; i++) {
        inlay_attempt parent = attempt;
        inlay_call call = call_of(path[i]);
        inlay_outcome preview = inlay_attempt_preview(&host->compilation, &parent, &call);
        attempt = host_attempt_call(host, &parent, call);
        cr_expect_eq(preview.source, inlay_attempt_outcome(&attempt).source);
    }
    inlay_outcome outcome = inlay_attempt_outcome(&attempt);
    return outcome.source == INLAY_BY_RULE ? (int)outcome.rule : -1;
}

Test(rule_path, selects_by_steps_depth_and_guard)
{
    static const struct hop deep[MAX_PATH] = {{2, 5, 0}, {3, 26, INLAY_GUARDED}, {2, 7, 0}, {9, 1, 0}};
    static const struct hop direct[MAX_PATH] = {{9, 1, INLAY_GUARDED}};
    static const struct {
        const char *via;
        uint32_t depth, guard;
        bool deep, direct;
    } cases[] = {
        {"M3", .deep = true},
        {"M4 M3", .deep = true},
        {"00000003", .deep = true},
        {"=Demo.App:M3(int)", .deep = true},
        {"M2\nM3\nM2", .deep = true},
        {"M2\nM2", .deep = true},
        {"M2@5\nM2@7,caller", .deep = true},
        {"M3@0x1a,guarded", .deep = true},
        {"M3@IL_001a", .deep = true},
        {"M3@*", .depth = 4, .deep = true},
        {.via = "M2@7\nM3"},
        {.via = "M3\nM3"},
        {.via = "M3@caller"},
        {.via = "M2@5,caller"},
        {.via = "M3@unguarded"},
        {.via = "M3@?"},
        {.via = "M3@x"},
        {.via = "M1"},
        {.via = "M9"},
        {"M1@caller", .depth = 1, .direct = true},
        {"M3", .depth = 3},
        {.depth = 1, .direct = true},
        {.guard = INLAY_ONLY_GUARDED, .direct = true},
        {.guard = INLAY_ONLY_UNGUARDED, .deep = true},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        inlay_rule rule = {"M9", .verdict = INLAY_NOINLINE, .via = cases[i].via, .depth = cases[i].depth,
                           .guard = cases[i].guard};
        inlay_builder *builder = new_builder();
        cr_assert_eq(inlay_builder_rule(builder, &rule, NULL), INLAY_OK);
        struct host host = {.policy = {.engine = finish_engine(builder), .name = host_name}};
        host_start(&host, NULL);
        cr_expect_eq(deciding_rule(&host, deep) == 0, cases[i].deep, "case %zu", i);
        cr_expect_eq(deciding_rule(&host, direct) == 0, cases[i].direct, "case %zu", i);
        cr_expect_eq(sites_match(&rule, deep), cases[i].deep, "case %zu", i);
        cr_expect_eq(sites_match(&rule, direct), cases[i].direct, "case %zu", i);
        host_stop(&host);
    }
}

Test(rule_path, rules_that_differ_only_in_via_are_indexed)
{
    enum { OFFSETS = 100 };
    inlay_builder *builder = new_builder();
    for (unsigned i = 0; i < OFFSETS * HOST_METHOD_COUNT; i++) {
        char via[sizeof "M4294967295@4294967295"];
        snprintf(via, sizeof via, "M%u@%u", i / OFFSETS, i % OFFSETS);
        cr_assert_eq(
            inlay_builder_rule(builder, &(inlay_rule){"M9", .verdict = INLAY_INLINE, .via = via}, NULL),
            INLAY_OK);
    }
    struct host host = {.policy = {.engine = finish_engine(builder), .name = host_name}};
    host_start(&host, NULL);
    cr_expect_eq(deciding_rule(&host, (struct hop[MAX_PATH]){{3, 42, 0}, {9, 1, 0}}), 342);
    cr_expect_lt(host.events.size, 20 * strlen("name 3\n"), "the host is asked for a name for each rule");
    host_stop(&host);
}

Test(rule_path, each_text_format_reads_it)
{
    static const char outline[] = " methods=jit calls=jit\nnoinline F in - via A@5\nB depth=3 guard=2";
    static const char *const texts[] = {
        "rules: [{callee: F, via: [A@5, B], depth: 3, guarded: false, inline: false}]",
        FOREST(
            ELEMENT(
                Rules,
                RULE("F",
                     "<Callers><Via>A@5</Via><Via>B</Via><Depth>3</Depth></Callers><Guarded>False</Guarded>",
                     "noinline")),
            ""),
        ("Inline script: unlisted-methods=jit unlisted-calls=jit\nInline rule: noinline callee=F via=A@5 "
         "via=B depth=3 unguarded\n"),
    };
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        forms_expect(texts[i], 0, outline, (const char *[]){NULL});
}

Test(rule_path, a_path_that_cannot_match_is_an_error)
{
    static const char *const cases[][2] = {
        {"rules: [{callee: F, via: []}]", ":1:27: a rule's 'via' is empty"},
        {"rules: [{callee: F, via: ''}]", "a step of a rule's via needs a pattern"},
        {"rules: [{callee: F, via: '@5'}]", "a step of a rule's via needs a pattern"},
        {"rules: [{callee: F, via: \"A\\nB\"}]", "may not hold a line break"},
        {"rules: [{callee: F, via: [A@caller, B]}]", "only the last step"},
        {"rules: [{callee: F, via: A, depth: 1}]", "depth must exceed the number of steps"},
        {"rules: [{callee: F, depth: 0}]", "'depth' must be 1 or more"},
        {FOREST(RULE("F", "<Via/>", "inline"), ""), "a step of a rule's via needs a pattern"},
        {FOREST(RULE("F", "<Depth>0</Depth>", "inline"), ""), "Depth must be 1 or more"},
        {"Inline rule: inline callee=F via=\n", "a step of a rule's via needs a pattern"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct loaded loaded = load_bytes(inl_span(cases[i][0]), 0);
        cr_expect(!loaded.table && strstr(loaded.error.message, cases[i][1]), "%zu: %s", i,
                  loaded.error.message);
        inl_buffer_free(&loaded.warnings);
    }
}

Test(rule_path, an_exact_name_has_no_wildcards_and_no_namesakes)
{
    static const struct {
        const char *name, *pattern;
        bool matches;
    } cases[] = {
        {"shop::Vec::operator*(int) const", "=shop::Vec::operator*", true},
        {"shop::Vec::operator*=(int)", "=shop::Vec::operator*", false},
        {"shop::Vec::operator<=>(int)", "=shop::Vec::operator", false},
        {"V::operator!=(V)", "=V::operator!=", true},
        {"V::operator bool() const", "A:F =V::operator bool =G", true},
        {"bool(int)", "=V::operator bool", false},
        {"A:F(int)", "A:F =max<int>(int)", true},
        {"size(int)", "=size", true},
        {"std::vector<int>::size() const", "=size", false},
        {"std::vector<int>::size() const", "=std::vector::size", true},
        {"V::at(int) const", "=V::at(int)", false},
        {"V::at(int) const", "=V::at(int) const", true},
        {"f(int*)", "=f(int*)", true},
        {"f(int**)", "=f(int*)", false},
        {"Util:Calc(int):int", "=Util:Calc(int)", true},
        {"Util:Calc(int):int", "Lib!=Util:Calc", true},
        {"Lib.Util:Calc(int):int", "=Util:Calc", false},
        {"A:F[int](int)", "=A:F", true},
        {"A:F[int](int)", "=A:F(int)", false},
        {"L`1[int]:Add(int):this", "=L`1[long]:Add", false},
        {"A+<F>d__1:MoveNext():this", "=A:F", false},
        {"A:a b?(int)", "=A:a b?", true},
        {"A:a bc(int)", "=A:a b?", false},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        cr_expect_eq(inlay_name_matches(cases[i].name, cases[i].pattern), cases[i].matches, "%s and %s",
                     cases[i].name, cases[i].pattern);
}
