/* The patterns and the rules that the command offers. */
#include <criterion/criterion.h>

#include "base/memory.h"
#include "model/names/names.h"
#include "model/rules/call_rules.h"
#include "model/rules/rules.h"
#include "support/offered_rules.h"
#include "support/random.h"

/* A namesake of each kind. Instantiations share a token. */
static const struct {
    const char *name, *pattern;
    uint32_t token;
} methods[] = {
    {"Util:Calc(int):int", "=Util:Calc", 0x06000001},
    {"Lib.Util:Calc(int):int", "Lib.Util:Calc", 0x06000002},
    {"Shop.Cart:Add(int):this", "Cart:Add(int)", 0x06000003},
    {"Shop.Cart:Add(int,int):this", "Cart:Add(int,int)", 0x06000004},
    {"N.List`1[int]:Get(int):int:this", "List`1[int]:Get", 0x06000005},
    {"N.List`1[long]:Get(int):long:this", "List`1[long]:Get", 0x06000005},
    {"N.A:Load():this", "=N.A:Load", 0x06000006},
    {"N.A+<Load>d__1:MoveNext():this", "A+<Load>d__1:MoveNext", 0x06000007},
    {"N.V:op_Implicit(N.V):int", "V:op_Implicit(N.V):int", 0x06000008},
    {"N.V:op_Implicit(N.V):long", "V:op_Implicit(N.V):long", 0x06000009},
    {"F.M:loop@23(int)", "M:loop@23", 0x0600000a},
    {"F.M:a test()", "=F.M:a test", 0x0600000b},
    {"shop::Vec::operator*(int) const", "=shop::Vec::operator*", 0},
    {"shop::Vec::operator*=(int)", "=shop::Vec::operator*=", 0},
    {"shop::Vec::operator bool() const", "Vec::operator bool", 0},
    {"size(int)", "=size", 0},
    {"std::vector<int>::size() const", "vector::size", 0},
    {"shop::Vec::at(int)", "=shop::Vec::at(int)", 0},
    {"shop::Vec::at(int) const", "Vec::at(int) const", 0},
    {"pick<int>(int)", "pick<int>", 0},
    {"pick<int*>(int*)", "=pick<int*>", 0},
};

static inlay_node add(inlay_builder *builder, inlay_node parent, size_t method, uint32_t offset,
                      uint32_t flags)
{
    LOCAL_STRINGS(strings);
    const char *name = methods[method].name;
    if (flags & INLAY_FAILED && methods[method].token)
        name = strings_format(strings, "%.*s", (int)name_stem_size(name), name);
    inlay_entry entry = {.method = {.token = methods[method].token, .id = method + 1},
                         .name = name,
                         .offset = offset,
                         .flags = flags};
    inlay_node node = INLAY_NONE;
    cr_assert_eq(inlay_builder_add(builder, parent, &entry, &node, NULL), INLAY_OK);
    return node;
}

static inlay_builder *start(void)
{
    inlay_builder *builder = NULL;
    cr_assert_eq(inlay_builder_new(&builder, NULL), INLAY_OK);
    return builder;
}

static inlay_table *finish(inlay_builder *builder)
{
    inlay_table *table = NULL;
    cr_assert_eq(inlay_builder_finish(builder, &table, NULL), INLAY_OK);
    return table;
}

Test(call_rules, a_pattern_is_the_shortest_that_matches_one_method)
{
    inlay_builder *builder = start();
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        add(builder, INLAY_SCRIPT, i, 0, 0);
    inlay_table *table = finish(builder);
    struct method_index script = {.table = table};
    struct pattern_maker maker = {.script = &script};
    for (inlay_node i = 0; i < COUNT_OF(methods); i++)
        cr_expect_str_eq(exact_pattern(&maker, i + 1, SCOPE_INSTANTIATION, SHORTEST).text,
                         methods[i].pattern);
    cr_expect_str_eq(exact_pattern(&maker, 3, SCOPE_NAME, WITH_NAMESPACE).text, "Shop.Cart:Add");
    cr_expect_str_eq(exact_pattern(&maker, 5, SCOPE_SOURCE, WITH_NAMESPACE).text, "N.List`1:Get");
    pattern_maker_free(&maker);
    method_index_free(&script);
    inlay_table_free(table);
}

/* Few methods and offsets, so that parents repeat and calls recur at several depths. */
static void add_calls(inlay_builder *builder, inlay_node parent, unsigned depth, size_t first,
                      uint64_t *random)
{
    for (uint32_t offset = 0; offset < 3 && depth < 5; offset++) {
        size_t method = (first + random_below(random, 4)) % COUNT_OF(methods);
        if (random_one_in(random, 3))
            continue;
        bool is_guarded = random_one_in(random, 5);
        if (is_guarded || random_one_in(random, 4))
            add(builder, parent, method, offset, INLAY_FAILED);
        else
            add_calls(builder, add(builder, parent, method, offset, 0), depth + 1, first, random);
        if (is_guarded)
            add_calls(builder, add(builder, parent, method, offset, INLAY_GUARDED), depth + 1, first, random);
    }
}

Test(call_rules, the_rule_of_each_call_selects_it_and_no_other)
{
    size_t calls = 0;
    for (uint64_t seed = 0; seed < 8; seed++) {
        uint64_t random = seed;
        inlay_builder *builder = start();
        for (size_t root = 0; root < COUNT_OF(methods) + 4; root++)
            add_calls(builder, add(builder, INLAY_SCRIPT, root % COUNT_OF(methods), 0, 0), 0, root, &random);
        inlay_table *table = finish(builder);
        struct offered_rules all = offered_rules_check(table, NULL);
        cr_expect_eq(all.exact, all.calls, "seed %d: %zu wrong, %zu inexact", (int)seed, all.wrong,
                     all.declared);
        calls += all.calls;
        inlay_table_free(table);
    }
    cr_expect_gt(calls, 4000);
}

Test(call_rules, calls_that_nothing_tells_apart_are_not_called_exact)
{
    inlay_builder *builder = start();
    inlay_node root = add(builder, INLAY_SCRIPT, 0, 0, 0);
    add(builder, root, 1, INLAY_UNKNOWN_OFFSET, 0);
    add(builder, root, 1, INLAY_UNKNOWN_OFFSET, 0);
    for (uint32_t offset = 0; offset < 600; offset++)
        add(builder, add(builder, root, 2, offset, 0), 3, 1, 0);
    inlay_table *table = finish(builder);
    struct offered_rules all = offered_rules_check(table, NULL);
    cr_expect_eq(all.declared, 2);
    cr_expect_eq(all.exact, 1200);
    inlay_table_free(table);
}
