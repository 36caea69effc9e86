/* Pairing methods and calls across builds, runtimes and kinds of script. */
#include "compare/alignment.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "dialects/dotnet/name_keys.h"
#include "support/random.h"

enum { TIER0 = INLAY_VARIANT_TIER0, TIER1 = INLAY_VARIANT_TIER1, FAILED = INLAY_FAILED };
#define OSR(offset) (INLAY_VARIANT_TIER1 | INLAY_VARIANT_OSR | (offset) << INLAY_VARIANT_OSR_SHIFT)
#define UNKNOWN INLAY_UNKNOWN_OFFSET

/* One node of a script. Its `mark` is its reason, by which the result names it. */
struct line {
    const char *mark;
    const char *name;
    uint32_t offset, flags, token, hash, il_size, variant;
    uint64_t id;
    bool is_call;
};

#define ROOT(...)                                                                                            \
    {                                                                                                        \
        __VA_ARGS__, .is_call = false                                                                        \
    }
#define CALL(...)                                                                                            \
    {                                                                                                        \
        __VA_ARGS__, .is_call = true                                                                         \
    }
#define SCRIPT(...) script_of((const struct line[]){__VA_ARGS__, {0}})
#define MAIN ROOT("", .name = "A:Main()")

static inlay_builder *new_builder(void)
{
    inlay_builder *builder = NULL;
    cr_assert_eq(inlay_builder_new(&builder, NULL), INLAY_OK);
    return builder;
}

static inlay_node add(inlay_builder *builder, inlay_node parent, const inlay_entry *entry)
{
    inlay_node node = INLAY_NONE;
    inlay_error error;
    if (inlay_builder_add(builder, parent, entry, &node, &error) != INLAY_OK)
        cr_assert_fail("%s", error.message);
    return node;
}

static inlay_table *finish(inlay_builder *builder)
{
    inlay_table *table = NULL;
    cr_assert_eq(inlay_builder_finish(builder, &table, NULL), INLAY_OK);
    return table;
}

static inlay_table *script_of(const struct line *lines)
{
    inlay_builder *builder = new_builder();
    inlay_node root = INLAY_SCRIPT;
    for (const struct line *line = lines; line->mark; line++) {
        inlay_entry entry = {.method = {line->token, line->hash, line->id},
                             .name = line->name,
                             .reason = *line->mark ? line->mark : NULL,
                             .offset = line->offset,
                             .variant = line->variant,
                             .il_size = line->il_size,
                             .flags = line->flags};
        inlay_node node = add(builder, line->is_call ? root : INLAY_SCRIPT, &entry);
        root = line->is_call ? root : node;
    }
    return finish(builder);
}

/* `expected` has "OLD=NEW" for each pair of marks, with ? for a doubt and + for a repeat in place of =. */
static void expect_pairs(inlay_table *old, inlay_table *new, const char *expected)
{
    struct alignment alignment = alignment_make(old, new, dotnet_name_keys, ALIGN_AS_REPLAYED);
    char actual[256] = "";
    size_t length = 0;
    for (uint32_t row = 1; row < alignment.count; row++) {
        const char *left = alignment_entry(&alignment, row, OLD).reason;
        const char *right = alignment_entry(&alignment, row, NEW).reason;
        if (left || right)
            length +=
                (size_t)snprintf(actual + length, sizeof actual - length, "%s%s%c%s", length ? " " : "",
                                 left ? left : "", "=?+"[alignment.rows[row].pair.kind], right ? right : "");
    }
    cr_expect_str_eq(actual, expected, "got '%s', expected '%s'", actual, expected);
    alignment_free(&alignment);
    inlay_table_free(old);
    inlay_table_free(new);
}

/* ---- Keys ---- */

Test(pairing, sorting_is_stable_at_every_size)
{
    uint64_t seed = 1;
    for (uint32_t count = 0; count < 300; count += 7) {
        struct keyed items[300];
        for (uint32_t i = 0; i < count; i++)
            items[i] = (struct keyed){key_with(count, random_below(&seed, 20)), i};
        keyed_sort(items, count);
        for (uint32_t i = 1; i < count; i++)
            cr_assert(items[i - 1].key < items[i].key ||
                      (items[i - 1].key == items[i].key && items[i - 1].index < items[i].index));
    }
}

Test(pairing, names_that_are_the_same_method)
{
    static const char *const names[][2] = {
        {"A+<>c:<Main>b__4_1(int):int:this", "A+<>c:<Main>b__15_2(int):int:this"},
        {"A+<Run>d__8:MoveNext():this", "A+[Run]d__9:MoveNext():this"},
        {"A+<>c__DisplayClass3_0:<F>b__0():this", "A+<>c__DisplayClass4_0:<F>b__1():this"},
        {"A:<Main>g__Twice|0_0(int):int", "A:<Main>g__Twice|1_0(int):int"},
        {"B:Start[A+<Run>d__8](byref)", "B:Start[A+<Run>d__10](byref)"},
        {"<>f__AnonymousType0`1[int]:get_X():int:this", "<>f__AnonymousType2`1[int]:get_X():int:this"},
        {"A+_Closure$__4-0:_Lambda$__0()", "A+_Closure$__5-0:_Lambda$__0()"},
        {"P+main@12-1:Invoke(int)", "P+main@14-1:Invoke(int)"},
        {"S`1[char]:F(byte,sbyte,nint,ptr):bool:this", "S`1[ushort]:F(ubyte,byte,long,ulong):ubyte:this"},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        cr_expect_eq(dotnet_name_keys(names[i][0]).loose, dotnet_name_keys(names[i][1]).loose, "%s",
                     names[i][0]);
}

Test(pairing, names_that_are_different_methods)
{
    static const char *const names[][2] = {
        {"A:Read16()", "A:Read32()"},
        {"A:Step_1()", "A:Step_2()"},
        {"A:b__1()", "A:b__2()"},
        {"F`1[int]:M()", "F`2[int]:M()"},
        {"A:char()", "A:ushort()"},
        {"A:F(character)", "A:F(ushortacter)"},
        {"A:F(int)", "A:F(uint)"},
        {"A:<F>g__One|0_0()", "A:<F>g__Two|0_0()"},
        {"<>y__InlineArray2`1[int]:M()", "<>y__InlineArray3`1[int]:M()"},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        cr_expect_neq(dotnet_name_keys(names[i][0]).loose, dotnet_name_keys(names[i][1]).loose, "%s",
                      names[i][0]);
    cr_expect_eq(dotnet_name_keys("A:F[char]").stem, dotnet_name_keys("A:F[ushort](int):int").stem);
    cr_expect_eq(dotnet_name_keys("A:F").loose, 0);
    cr_expect_eq(dotnet_name_keys("Main").stem, 0);
}

Test(pairing, the_class_of_a_dynamic_method_is_not_its_signature)
{
    struct name_keys whole = dotnet_name_keys("(dynamicClass):NameGetter(int):int");
    cr_expect_eq(whole.stem, dotnet_name_keys("(dynamicClass):NameGetter").stem);
    cr_expect_neq(whole.stem, dotnet_name_keys("(dynamicClass):AgeGetter(int):int").stem);
    cr_expect_eq(whole.method, dotnet_name_keys("NameGetter").method);
    cr_expect_eq(dotnet_name_keys("(dynamicClass):NameGetter").loose, 0);
}

/* ---- Roots ---- */

Test(pairing, tokens_that_shift_do_not_mislead)
{
    expect_pairs(SCRIPT(ROOT("f", "A:F()", .token = 1, .id = 11), ROOT("g", "A:G()", .token = 2, .id = 12)),
                 SCRIPT(ROOT("N", "A:New()", .token = 1, .id = 11), ROOT("F", "A:F()", .token = 2, .id = 12),
                        ROOT("G", "A:G()", .token = 3, .id = 13)),
                 "=N f=F g=G");
}

Test(pairing, a_shifted_lambda_is_not_taken_for_the_one_that_got_its_name)
{
    expect_pairs(
        SCRIPT(ROOT("a", "A+<>c:<M>b__9_0()", .token = 7), ROOT("b", "A+<>c:<M>b__10_0()", .token = 8)),
        SCRIPT(ROOT("B", "A+<>c:<M>b__11_0()", .token = 9), ROOT("A", "A+<>c:<M>b__10_0()", .token = 8)),
        "b=B a=A");
}

Test(pairing, an_added_lambda_is_told_apart_by_size_or_not_at_all)
{
    expect_pairs(SCRIPT(ROOT("a", "A+<>c:<M>b__4_0()", .token = 7, .il_size = 20)),
                 SCRIPT(ROOT("N", "A+<>c:<M>b__4_0()", .token = 7, .il_size = 5),
                        ROOT("A", "A+<>c:<M>b__4_1()", .token = 8, .il_size = 20)),
                 "=N a=A");
    expect_pairs(
        SCRIPT(ROOT("a", "A+<>c:<M>b__4_0()", .token = 7)),
        SCRIPT(ROOT("X", "A+<>c:<M>b__5_0()", .token = 8), ROOT("Y", "A+<>c:<M>b__5_1()", .token = 9)),
        "=X =Y a=");
}

Test(pairing, two_runs_that_compiled_different_lambdas)
{
    expect_pairs(SCRIPT(ROOT("a", "A+<>c:<M>b__4_0()", .token = 7, .il_size = 20)),
                 SCRIPT(ROOT("B", "A+<>c:<M>b__4_1()", .token = 8, .il_size = 9)), "=B a=");
    expect_pairs(SCRIPT(ROOT("a", "A+<R>d__4:MoveNext()", .token = 7, .il_size = 20)),
                 SCRIPT(ROOT("A", "A+<R>d__5:MoveNext()", .token = 8, .il_size = 29)), "a=A");
}

Test(pairing, byte_means_another_type_on_another_runtime)
{
    expect_pairs(SCRIPT(ROOT("u", "A:F(ubyte)", .token = 1), ROOT("s", "A:F(byte)", .token = 2)),
                 SCRIPT(ROOT("S", "A:F(sbyte)", .token = 6), ROOT("U", "A:F(byte)", .token = 5)), "s=S u=U");
    expect_pairs(SCRIPT(ROOT("u", "A:F(byte)", .token = 1), ROOT("s", "A:F(sbyte)", .token = 2)),
                 SCRIPT(ROOT("S", "A:F(sbyte)", .token = 6)), "s=S u=");
}

Test(pairing, overloads_and_namesakes)
{
    expect_pairs(SCRIPT(ROOT("i", "A:F(int)", .token = 1)), SCRIPT(ROOT("S", "A:F(S)", .token = 1)), "=S i=");
    expect_pairs(
        SCRIPT(ROOT("a", "L[int]:F()", .token = 1, .id = 1), ROOT("b", "L[int]:F()", .token = 1, .id = 2)),
        SCRIPT(ROOT("B", "L[int]:F()", .token = 1, .id = 2), ROOT("A", "L[int]:F()", .token = 1, .id = 1)),
        "b=B a=A");
    expect_pairs(
        SCRIPT(ROOT("n", .name = "L[int]:F()")),
        SCRIPT(ROOT("A", "L[int]:F()", .token = 1, .id = 1), ROOT("B", "L[int]:F()", .token = 1, .id = 2)),
        "n=A n=B");
}

Test(pairing, roots_without_full_names)
{
    expect_pairs(SCRIPT(ROOT("h", "Main", .token = 1, .hash = 77), ROOT("t", .token = 5),
                        ROOT("x", .token = 6, .hash = 1), ROOT("s", "A:S", .token = 20)),
                 SCRIPT(ROOT("H", "A:Main()", .token = 2, .hash = 77),
                        ROOT("T", "A:T()", .token = 5, .hash = 3), ROOT("X", "A:X()", .token = 6, .hash = 2),
                        ROOT("S", "A:S(int)", .token = 21)),
                 "h=H t=T =X s=S x=");
}

Test(pairing, variants)
{
    expect_pairs(SCRIPT(ROOT("0", "A:F()", .variant = TIER0), ROOT("o", "A:F()", .variant = OSR(12)),
                        ROOT("1", "A:F()", .variant = TIER1)),
                 SCRIPT(ROOT("1", "A:F()", .variant = TIER1), ROOT("O", "A:F()", .variant = OSR(19)),
                        ROOT("0", "A:F()", .variant = TIER0)),
                 "1=1 o=O 0=0");
    expect_pairs(SCRIPT(ROOT("u", "A:F()", .variant = INLAY_VARIANT_UNTIERED)),
                 SCRIPT(ROOT("0", "A:F()", .variant = TIER0), ROOT("O", "A:F()", .variant = OSR(19)),
                        ROOT("1", "A:F()", .variant = TIER1)),
                 "=0 =O u=1");
    expect_pairs(SCRIPT(ROOT("1", "A:F()", .variant = TIER1)), SCRIPT(ROOT("0", "A:F()", .variant = TIER0)),
                 "=0 1=");
}

Test(pairing, a_root_with_no_variant_stands_for_every_optimised_one)
{
    expect_pairs(SCRIPT(ROOT("e", .name = "A:F()"), ROOT("f", .name = "A:F()"), CALL("", .name = "A:G()")),
                 SCRIPT(ROOT("0", "A:F()", .variant = TIER0), ROOT("O", "A:F()", .variant = OSR(19)),
                        CALL("", .name = "A:G()"), ROOT("1", "A:F()", .variant = TIER1),
                        CALL("", .name = "A:G()")),
                 "e=0 f=O f=1");
}

Test(pairing, a_dump_lists_compilations_in_order)
{
    expect_pairs(SCRIPT(ROOT("o", .name = "A:F()"), CALL("", .name = "A:G()"), ROOT("t", .name = "A:F()"),
                        CALL("", .name = "A:G()")),
                 SCRIPT(ROOT("O", "A:F()", .variant = OSR(19)), CALL("", .name = "A:G()"),
                        ROOT("T", "A:F()", .variant = TIER1), CALL("", .name = "A:G()")),
                 "o=O t=T");
    expect_pairs(SCRIPT(ROOT("a", .name = "A:F()"), CALL("", .name = "A:G()"), ROOT("b", .name = "A:F()"),
                        CALL("", .name = "A:G()")),
                 SCRIPT(ROOT("T", "A:F()", .variant = TIER1), CALL("", .name = "A:G()")), "a=T b+");
}

Test(pairing, a_dump_has_no_ids_to_tell_instantiations_apart)
{
    expect_pairs(
        SCRIPT(ROOT("a", "L[int]:F()", .token = 1), ROOT("b", "L[int]:F()", .token = 1)),
        SCRIPT(ROOT("A", "L[int]:F()", .token = 2, .id = 1), ROOT("B", "L[int]:F()", .token = 2, .id = 2)),
        "a=A b=B");
    /* These are of two assemblies. */
    expect_pairs(SCRIPT(ROOT("a", "SR:F()", .token = 1)),
                 SCRIPT(ROOT("X", "SR:F()", .token = 2, .id = 1), ROOT("Y", "SR:F()", .token = 3, .id = 2)),
                 "=X =Y a=");
}

Test(pairing, a_dump_cuts_long_names)
{
    /* The cut falls in the signature, and then in the class. */
    for (int class_length = 1; class_length < 2000; class_length += 1100) {
        char whole[2400];
        char cut[1024] = "";
        snprintf(whole, sizeof whole, "C%0*d:F(T%01100d)", class_length, 0, 0);
        memcpy(cut, whole, sizeof cut - 1);
        expect_pairs(
            SCRIPT(ROOT("r", cut, .token = 1, .hash = 7), CALL("c", cut, 0, .token = 1, .hash = 7)),
            SCRIPT(ROOT("R", whole, .token = 2, .hash = 7), CALL("C", whole, 5, .token = 2, .hash = 7)),
            "r=R c=C");
    }
}

Test(pairing, duplicate_roots)
{
    expect_pairs(SCRIPT(ROOT("e", .name = "A:F()"), ROOT("f", .name = "A:F()"), CALL("", .name = "A:G()")),
                 SCRIPT(ROOT("F", .name = "A:F()"), CALL("", .name = "A:G()")), "f=F e+");
}

/* ---- Calls ---- */

Test(pairing, the_nth_call_by_offset_whatever_the_listed_order)
{
    expect_pairs(SCRIPT(MAIN, CALL("b", "A:F()", 20), CALL("g", "A:G()", 10), CALL("a", "A:F()", 5, FAILED)),
                 SCRIPT(MAIN, CALL("N", "A:New()", 5), CALL("A", "A:F()", 20), CALL("B", "A:F()", 35),
                        CALL("G", "A:G()", 25)),
                 "=N a=A b=B g=G");
}

Test(pairing, a_changed_number_of_calls_is_in_doubt_even_if_offsets_fit)
{
    expect_pairs(SCRIPT(MAIN, CALL("a", "A:F()", 0), CALL("g", "A:G()", 5)),
                 SCRIPT(MAIN, CALL("A", "A:F()", 0), CALL("B", "A:F()", 5), CALL("G", "A:G()", 10)),
                 "a?A ?B g=G");
}

Test(pairing, unchanged_code_may_list_only_some_calls)
{
    expect_pairs(SCRIPT(ROOT("", "A:Main()", .il_size = 30), CALL("b", "A:F()", 5)),
                 SCRIPT(ROOT("", "A:Main()", .il_size = 30), CALL("A", "A:F()", 0), CALL("B", "A:F()", 5)),
                 "=A b=B");
}

Test(pairing, statement_offsets_shared_and_unknown)
{
    expect_pairs(SCRIPT(MAIN, CALL("a", "A:F()", 7, FAILED), CALL("b", "A:F()", 7),
                        CALL("c", "A:F()", UNKNOWN), CALL("d", "A:F()", 46)),
                 SCRIPT(MAIN, CALL("A", "A:F()", 9, .id = 1), CALL("B", "A:F()", 14, .id = 1),
                        CALL("C", "A:F()", 29, .id = 1), CALL("D", "A:F()", 53, .id = 1)),
                 "a=A b=B c=C d=D");
    expect_pairs(SCRIPT(MAIN, CALL("a", "A:F()", 7), CALL("b", "A:F()", 7), CALL("c", "A:F()", 20)),
                 SCRIPT(MAIN, CALL("A", "A:F()", 9, .id = 1), CALL("B", "A:F()", 22, .id = 1)), "a?A c?B b?");
}

Test(pairing, a_statement_may_start_at_the_first_of_its_calls)
{
    expect_pairs(
        SCRIPT(ROOT("", "A:Main()", .il_size = 30), CALL("a", "A:F()", 0, FAILED), CALL("b", "A:F()", 0)),
        SCRIPT(ROOT("", "A:Main()", .il_size = 30), CALL("A", "A:F()", 0, .id = 1),
               CALL("B", "A:F()", 5, .id = 1)),
        "a=A b=B");
}

Test(pairing, duplicates_at_one_site_are_one_call)
{
    expect_pairs(SCRIPT(MAIN, CALL("f", "A:F()", 5, FAILED), CALL("a", "A:F()", 5, INLAY_GUARDED),
                        CALL("b", "A:F()", 9)),
                 SCRIPT(MAIN, CALL("A", "A:F()", 6), CALL("B", "A:F()", 10)), "a=A b=B f+");
    expect_pairs(SCRIPT(MAIN, CALL("f", "A:F()", 5, FAILED, .id = 1)),
                 SCRIPT(MAIN, CALL("A", "A:F()", 6, .id = 1), CALL("B", "A:F()", 6, .id = 1)), "f=A f=B");
}

Test(pairing, an_entry_with_no_offset_stands_for_every_call)
{
    expect_pairs(SCRIPT(MAIN, CALL("w", "A:F()", 0, INLAY_ANY_OFFSET)),
                 SCRIPT(MAIN, CALL("A", "A:F()", 6), CALL("B", "A:F()", 10)), "w=A w=B");
    expect_pairs(SCRIPT(MAIN, CALL("a", "A:F()", 0, INLAY_ANY_OFFSET | FAILED),
                        CALL("b", "A:F()", 0, INLAY_ANY_OFFSET)),
                 SCRIPT(MAIN, CALL("A", "A:F()", 6), CALL("B", "A:F()", 10)), "a=A b=B");
}

Test(pairing, a_failed_callee_has_no_signature)
{
    expect_pairs(SCRIPT(MAIN, CALL("a", "A:F", 5, FAILED, .token = 2, .id = 2)),
                 SCRIPT(MAIN, CALL("A", "A:F(int)", 9, .token = 3, .id = 3)), "a=A");
    /* Its own root tells which overload it is. */
    expect_pairs(SCRIPT(MAIN, CALL("i", "A:F", 5, FAILED, .id = 2), CALL("s", "A:F(S)", 9, .id = 3),
                        ROOT("", "A:F(int)", .id = 2)),
                 SCRIPT(MAIN, CALL("S", "A:F(S)", 5, .id = 4), CALL("I", "A:F(int)", 9, .id = 3)), "s=S i=I");
    expect_pairs(
        SCRIPT(MAIN, CALL("x", "A:F", 1, FAILED, .id = 9), CALL("i", "A:F(int)", 5), CALL("s", "A:F(S)", 9)),
        SCRIPT(MAIN, CALL("X", "A:F", 1, FAILED, .id = 9), CALL("S", "A:F(S)", 5), CALL("I", "A:F(int)", 9)),
        "x?X ?S ?I i? s?");
}

Test(pairing, calls_without_names)
{
    expect_pairs(SCRIPT(MAIN, CALL("a", NULL, 5, .token = 2, .hash = 7),
                        CALL("u", NULL, 8, FAILED | INLAY_UNIDENTIFIED)),
                 SCRIPT(MAIN, CALL("N", "A:N()", 1, .token = 2, .hash = 6),
                        CALL("A", "A:F()", 9, .token = 3, .hash = 7)),
                 "=N a=A u=");
    expect_pairs(SCRIPT(MAIN, CALL("a", NULL, 5, .token = 2)),
                 SCRIPT(MAIN, CALL("A", "A:F", 9, FAILED, .token = 2, .id = 3)), "a=A");
}

/* ---- Whole scripts ---- */

struct program {
    uint32_t roots, calls, callees;
};

/* A rebuild renumbers everything and lists in another order. Each node's reason is the same in both. */
static inlay_table *build_program(struct program program, uint64_t seed, uint32_t shift)
{
    inlay_builder *builder = new_builder();
    for (uint32_t i = 0; i < program.roots; i++) {
        uint32_t root = shift ? program.roots - 1 - i : i;
        char name[64];
        char mark[32];
        snprintf(name, sizeof name, "A+<>c:<M%u>b__%u_%u()", root % 7, root / 3 + shift, root % 3);
        snprintf(mark, sizeof mark, "%u", root);
        inlay_entry entry = {{1 + root + 1000 * shift, 0, key_with(shift, root)}, name, mark, .offset = 0};
        inlay_node parent = add(builder, INLAY_SCRIPT, &entry);
        for (uint32_t j = 0; j < program.calls; j++) {
            uint32_t call = shift ? program.calls - 1 - j : j;
            uint32_t callee = (uint32_t)(key_with(seed + root, call) % program.callees);
            bool failed = key_with(seed + shift, call) % 3 == 0;
            snprintf(name, sizeof name, "A:F%u%s", callee, failed ? "" : "(int)");
            snprintf(mark, sizeof mark, "%u.%u", root, call);
            entry = (inlay_entry){{5000 + callee + shift, 0, 5000 + callee + shift},
                                  name,
                                  mark,
                                  call * 5 + shift * call,
                                  .flags = failed ? FAILED : 0};
            add(builder, parent, &entry);
        }
    }
    return finish(builder);
}

static void expect_all_recovered(struct program program, uint64_t seed)
{
    inlay_table *old = build_program(program, seed, 0);
    inlay_table *new = build_program(program, seed, 1);
    struct alignment alignment = alignment_make(old, new, dotnet_name_keys, ALIGN_AS_REPLAYED);
    cr_assert_eq(alignment.count, inlay_table_sizes(new).nodes);
    uint32_t wrong = 0;
    for (uint32_t row = 1; row < alignment.count; row++) {
        const char *mark = alignment_entry(&alignment, row, OLD).reason;
        wrong += !mark || alignment.rows[row].pair.kind != PAIR_SURE ||
                 strcmp(mark, alignment_entry(&alignment, row, NEW).reason) != 0;
    }
    cr_assert_eq(wrong, 0);
    alignment_free(&alignment);
    inlay_table_free(old);
    inlay_table_free(new);
}

Test(pairing, random_rebuilds_are_recovered_whole)
{
    for (uint64_t seed = 0; seed < 60; seed++) {
        uint64_t state = seed;
        struct program program = {.roots = 1 + random_below(&state, 100)};
        program.calls = random_below(&state, 100);
        program.callees = 1 + random_below(&state, 30);
        expect_all_recovered(program, seed);
    }
}

/* Comparing each with each would take hours. */
Test(pairing, very_many_siblings)
{
    expect_all_recovered((struct program){1, 200000, 1}, 1);
    expect_all_recovered((struct program){1, 200000, 200000}, 2);
}
