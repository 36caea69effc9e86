/* Names, patterns, words and the escape. */
#include "base/escape.h"
#include "base/number.h"
#include "scripts.h"
#include "support/random.h"
#include "table/name.h"
#include "table/words.h"

Test(names, hash_as_the_jit_does)
{
    cr_expect_eq(inlay_name_hash("System.Reflection.Emit.DynamicResolver:Finalize():this"), 0x00d7d3b2);
    cr_expect_eq(inlay_name_hash("Program:M0()"), 0xaf50ff37);
    cr_expect_eq(inlay_name_hash("\xe9"), (5381U * 33) ^ 0xffffffe9);
}

static void note_visit(void *visited, uint32_t rule)
{
    (void)rule;
    *(bool *)visited = true;
}

static bool is_candidate_as_rule(const char *name, const char *pattern)
{
    inlay_builder *builder = new_builder();
    inlay_builder_rule(builder, &(inlay_rule){.callee = pattern, .verdict = INLAY_INLINE}, NULL);
    inlay_table *table = finish_table(builder);
    bool visited = false;
    inlay_table_visit_rules(table, NULL, &(inlay_subject){.name = name}, NULL, note_visit, &visited);
    inlay_table_free(table);
    return visited;
}

static void expect_matches(const char *name, bool expected, const char *const *patterns)
{
    for (; *patterns; patterns++) {
        cr_expect_eq(inlay_name_matches(name, *patterns), expected, "%s against %s", name, *patterns);
        cr_expect(!expected || is_candidate_as_rule(name, *patterns), "the index loses %s", *patterns);
    }
}

#define MATCHES(name, ...) expect_matches(name, true, (const char *[]){__VA_ARGS__, NULL})
#define MISSES(name, ...) expect_matches(name, false, (const char *[]){__VA_ARGS__, NULL})

Test(names, match_patterns)
{
    const char *total = "Shop.Cart:Total(int,Shop.Tax):long:this";
    MATCHES(total, total, "Total", "Cart:Total", "Shop.Cart:Total", "*:Total", "*", "Shop.*:*", "T?t*l",
            "*art:*", "Total(int,Shop.Tax)", "Total(*)", "Total(int,*):long", "Cart:Total(*):*:this");
    MISSES(total, "", "Tot", "total", "art:Total", "Cart", "*Tax*", "Total()", "Total(int)", "Shop:Total",
           "Total?");

    const char *add = "Col.List`1[Shop.Cart]:Add[int](int[]):this";
    MATCHES(add, add, "Add", "List`1:Add", "List*:Add", "List`1[Shop.Cart]:Add[int]", "Add[*]", "Add(int[])");
    MISSES(add, "Cart:Add", "*Cart*:Add", "Add[long]", "[A]dd", "Add(int)");

    MATCHES("P+<>c:<Main>b__0_0()", "<>c:<Main>*", "P+*:*b__0*");
    MATCHES("P:[Main]", "[Main]");
    MATCHES("Main", "Main", "*:Main");
    MATCHES("A:Größe()", "Gr??e");
    MISSES("A:Cut", "Cut()");
}

Test(names, match_dynamic_methods)
{
    const char *lambda = "(dynamicClass):lambda_method1(Closure,int):int";
    MATCHES(lambda, lambda, "lambda_method*", "lambda_method1", "(dynamicClass):lambda_method1", "*:lambda*",
            "(dynamicClass):*", "lambda_method1(Closure,int)", "*dynamic*:*", "(dynamicClass)*");
    MISSES(lambda, "lambda_method2", "(dynamicClass):lambda_method", "lambda_method1()", "Closure");
    MATCHES("(dynamicClass):lambda_method1", "lambda_method?", "(dynamicClass):lambda_method1");
    cr_expect(inl_name_has_signature(lambda));
    cr_expect_not(inl_name_has_signature("(dynamicClass):lambda_method1"));
}

Test(names, match_generics_as_the_source_spells_them)
{
    const char *add = "Col.List`1[int]:Add(int):this";
    MATCHES(add, "List:Add", "Col.List:Add", "List<int>:Add", "List<>:Add", "List<T>:Add", "List<*>:Add",
            "List[int]:Add", "List::Add", "Col::List<int>::Add(int)", "List:*");
    MISSES(add, "List<long>:Add", "List`2:Add", "List<int,int>:Add", "List<int[]>:Add", "Lis:Add",
           "List:Add<int>", "List.Add", "List<string>:Add", "List::Add(long)");
    MISSES("Col.List:Add()", "List<int>:Add");
    MISSES("Col.List`1[int[]]:Add()", "List<int>:Add");

    const char *next = "Col.Map`2+Cursor[System.__Canon,Col.Pair`2[ubyte,Shop.Id]]:Next[long]()";
    MATCHES(next, "Map.Cursor:Next", "Map+Cursor:Next<long>", "Cursor:Next", "Map<TKey, TValue>.Cursor:Next",
            "Map<string, Pair<byte, Id>>.Cursor:Next");
    MISSES(next, "Map:Next", "Map<int,T>.Cursor:Next", "Map<T,Pair<int,Id>>.Cursor:Next", "Next<int>",
           "Cursor[Shop.Cart,*]:Next", "Pair:Next");
}

Test(names, match_the_bodies_of_async_methods_and_iterators)
{
    const char *body = "Shop.Cart+<Load>d__3:MoveNext():this";
    MATCHES(body, body, "Load", "Cart:Load", "Shop.Cart::Lo*", "Cart:*", "MoveNext");
    MISSES(body, "Order:Load", "Lo", "Load()", "Cart:Save");
    MATCHES("Shop.Cart`1+[Load]d__3`1[int,long]:MoveNext", "Cart:Load");
    MATCHES("Program+<>c+<<Main>b__0_0>d:MoveNext()", "<Main>b__0_0");
    MISSES("Shop.Cart+<Load>d__3:SetStateMachine()", "Load");
    MISSES("Shop.Cart+Load:MoveNext()", "Load");
}

Test(names, match_lists_and_assemblies)
{
    MATCHES("A:F(int)", "B:G A:F", "  F  G ", "G(int, long) F(int)", "B::G A::F", "Any!A:F");
    MISSES("A:F(int)", "A B", "B:F A:G", " ", "F(long) G", "Any!*", "Any!*:*");
    MATCHES("(dynamicClass):get Name", "get?Name");
    MATCHES("A:get Name()", "get Name");

    inlay_subject total = {.method.token = 0x06000002, .name = "Cart:Total()", .assembly = "Shop.Core"};
    static const char *const chosen[] = {"Shop.Core!Cart:Total", "Shop*!*", "Shop.Core!", "X!* Total",
                                         "06000001 06000002"};
    static const char *const others[] = {"Shop!Cart:Total", "Core!*", "Shop.Core!Add", "X!Total Add",
                                         "06000001 06000003"};
    for (size_t i = 0; i < sizeof chosen / sizeof *chosen; i++) {
        cr_expect(inlay_pattern_matches(&total, chosen[i]), "%s", chosen[i]);
        cr_expect_not(inlay_pattern_matches(&total, others[i]), "%s", others[i]);
    }
}

Test(names, a_source_file_needs_no_folders)
{
    inlay_subject helper = {.name = "helper", .assembly = "src/net/util.c"};
    static const char *const chosen[] = {"util.c!helper", "net/util.c!*", "src/*!helper"};
    static const char *const others[] = {"til.c!helper", "disk/util.c!*", "src/util.c!helper"};
    for (size_t i = 0; i < sizeof chosen / sizeof *chosen; i++) {
        cr_expect(inlay_pattern_matches(&helper, chosen[i]), "%s", chosen[i]);
        cr_expect_not(inlay_pattern_matches(&helper, others[i]), "%s", others[i]);
    }
}

Test(names, match_c_and_cxx)
{
    const char *push =
        "std::__1::vector<Cart, std::__1::allocator<Cart>>::push_back[abi:ne190107](Cart const&, int)";
    MATCHES(push, push, "push_back", "vector::push_back", "std::vector::push_*", "vector<Cart>::push_back",
            "std::__1::vector::*", "vector:push_back", "push_back(Cart const&,int)", "std::*");
    MISSES(push, "Cart::push_back", "allocator::push_back", "vector<int>::push_back", "vector",
           "push_back(int)");

    const char *total = "shop::(anonymous namespace)::Cart::total(int) const";
    MATCHES(total, total, "total", "Cart::total", "shop::Cart::total", "Cart::total(int)", "total(int) const",
            "(anonymous namespace)::Cart::total", "add total");
    MISSES(total, "shop::total", "art::total", "total()");
    MISSES("Cart::total(int)", "total(int) const", "(anonymous namespace)::Cart::total");
    MATCHES("(anonymous namespace)::helper(int)", "helper", "(anonymous namespace)::helper");

    MATCHES("Cart make<int>(int)", "make", "make<int>", "Cart make<int>(int)");
    MISSES("Cart::Cart(int)", "Cart make<int>(int)", "~Cart");
    MATCHES("Cart::operator()(int) const", "operator()", "Cart::operator()(int)");
    MATCHES("Cart::operator!=(Cart)", "operator!=", "Cart::operator!=");
    MATCHES("bool operator<<int>(A<int>)", "operator<");
    MATCHES("operator new(unsigned long)", "operator new");
    MISSES("Cart::renew(int)", "operator new");
    MISSES("Cart::operator[](int)", "operator()", "operator<=>");
}

Test(names, split_into_class_method_and_signature)
{
    /* Each name is its five pieces joined: result, class, separator, method and signature. */
    static const char *const pieces[][5] = {
        {"", "", "", "", ""},
        {"", "", "", "main", ""},
        {"", "A.B`1[int]", ":", "F[long]", "(int):int:this"},
        {"", "(dynamicClass)", ":", "IL_STUB_PInvoke", "(int)"},
        {"", "(dynamicClass)", ":", "get Name", ""},
        {"", "A", ":", "I<(int,int)>.Get", "():this"},
        {"", "A", ":", "global::I.Dispose", "():this"},
        {"", "A", ":", "op<", "(int)"},
        {"", "", "", "f", "(std::string)"},
        {"", "", "", "f[abi:cxx11]", "(int)"},
        {"", "shop::Cart", "::", "total", "(int) const"},
        {"", "(anonymous namespace)", "::", "f", ""},
        {"", "a::(anonymous namespace)::B", "::", "~B", "()"},
        {"", "std::function<void (int)>", "::", "operator()", "(int) const"},
        {"", "A", "::", "operator()", ""},
        {"", "A", "::", "operator std::function<void ()>", "() const"},
        {"", "", "", "operator new[]", "(unsigned long)"},
        {"", "", "", "operator_count", "()"},
        {"std::ostream& ", "std", "::", "operator<< <char>", "(std::ostream&, char)"},
        {"unsigned int const& ", "std", "::", "max<unsigned int>", "(int)"},
        {"decltype(auto) ", "", "", "get<0ul>", "(T&)"},
        {"", "A::f(int) const::$_0", "::", "operator()", "(int) const"},
        {"", "A::operator()(int)::{lambda(int)#1}", "::", "operator->", "()"},
    };
    for (size_t i = 0; i < sizeof pieces / sizeof *pieces; i++) {
        char name[100] = "";
        size_t ends[5], size = 0;
        for (size_t piece = 0; piece < 5; piece++)
            ends[piece] = size = (size_t)(stpcpy(name + size, pieces[i][piece]) - name);
        inlay_name_parts parts = inlay_name_split(name);
        cr_expect(parts.class_start == ends[0] && parts.class_end == ends[1] && parts.method == ends[2] &&
                      parts.signature == ends[3],
                  "%s: %zu %zu %zu %zu", name, parts.class_start, parts.class_end, parts.method,
                  parts.signature);
    }
}

Test(words, every_variant_reads_back)
{
    char text[INLAY_VARIANT_TEXT_SIZE];
    cr_expect_str_eq(inlay_variant_text(0, text), "any");
    cr_expect_str_eq(inlay_variant_text(INLAY_VARIANT_OSR, text), "osr@0");
    cr_expect_str_eq(inlay_variant_text(INLAY_VARIANT_TIER1 | INLAY_VARIANT_OSR | 42 << 8, text),
                     "tier1+osr@42");
    cr_expect_str_eq(inlay_variant_text(0x40, text), "0x40");
    cr_expect_str_eq(inlay_variant_text(INLAY_VARIANT_TIER0 | INLAY_VARIANT_OPTIMISED, text),
                     "tier0+optimised");
    unsigned wrong = 0;
    for (uint32_t low = 0; low < 1024; low++) {
        for (uint32_t high = 0; high < 2; high++) {
            uint32_t variant = low | high * 0xfffffc00U;
            uint32_t parsed = 0;
            wrong +=
                !inl_parse_variant(inl_span(inlay_variant_text(variant, text)), &parsed) || parsed != variant;
        }
    }
    cr_expect_eq(wrong, 0);

    uint32_t parsed = 0;
    static const char *const bad[] = {"",     "tier1+",       "tier1+tier1", "osr",
                                      "osr@", "osr@16777216", "osr@1+osr@2"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        cr_expect_not(inl_parse_variant(inl_span(bad[i]), &parsed), "%s", bad[i]);
    cr_expect_null(inlay_fallback_text(INLAY_FALLBACK_UNSTATED));
    cr_expect_null(inlay_fallback_text((inlay_fallback)7));
    cr_expect_str_eq(inlay_version(), PACKAGE_VERSION);
}

static void expect_escape(const char *text, size_t room, const char *expected)
{
    char out[64];
    inlay_escape(text, out, room);
    cr_expect_str_eq(out, expected);
}

Test(escape, spells_what_text_cannot_hold)
{
    expect_escape("a é€😀 \\n<", 64, "a é€😀 \\n<");
    expect_escape(" \x1b[0m\x7f ", 64, "\\x20\\x1b[0m\\x7f\\x20");
    expect_escape("\\x41", 64, "\\x5cx41");
    expect_escape("\xe2\x82|\xc2\x85|\xe0\x80\x80", 64, "\\xe2\\x82|\\xc2\\x85|\\xe0\\x80\\x80");
    expect_escape("\xed\xa0\x80\xef\xbf\xbf", 64, "\\xed\\xa0\\x80\\xef\\xbf\\xbf");
    expect_escape("a€\n", 4, "a");
    cr_expect_eq(inlay_escape("a€\n", NULL, 0), 8);
}

Test(escape, is_reversible)
{
    static const char alphabet[] = "\\\\\\xx45c \n\xc3\xa9\xe2\x80\xa8";
    uint64_t random = 1;
    unsigned wrong = 0;
    for (int round = 0; round < 20000; round++) {
        char text[12] = {0};
        for (uint32_t i = random_below(&random, sizeof text); i-- > 0;)
            text[i] = alphabet[random_below(&random, sizeof alphabet - 1)];
        struct buffer escaped = {0};
        inl_append_escaped(&escaped, text);
        wrong += escaped.size != inlay_escape(text, NULL, 0) ||
                 !inl_span_is((struct span){escaped.data, inl_unescape(escaped.data, escaped.size)}, text);
        inl_buffer_free(&escaped);
    }
    cr_expect_eq(wrong, 0);
}

Test(names, eight_hex_digits_at_once_agree_with_one_at_a_time)
{
    for (size_t at = 0; at < 8; at++) {
        for (unsigned byte = 0; byte <= UINT8_MAX; byte++) {
            char text[] = "91827364";
            text[at] = (char)byte;
            uint32_t expected = 0, value = 0;
            bool has_letter = false;
            bool is_hex = inl_parse_u32((struct span){text, 8}, 16, &expected);
            cr_assert_eq(inl_parse_eight_hex(text, &value, &has_letter), is_hex, "byte %u at %zu", byte, at);
            cr_assert_eq(value, expected);
            cr_assert_eq(has_letter, is_hex && byte > '9');
        }
    }
}
