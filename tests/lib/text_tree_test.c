/* Text inline trees, as the JIT prints them and as people paste them. */
#include "forms.h"

#include <criterion/criterion.h>
#include <stdlib.h>

#define MAIN "Demo.App:Main():int"
#define ADD "Demo.App:Add(int,int):int"
#define FAIL "Demo.App:Fail()"

#define ROOT_LINE "Inlines into 06000001 " MAIN ":"
#define ADD_LINE "[INL01 IL=0005 TR=000003 06000002] [INLINED: callee: small] " ADD
#define FAIL_LINE "[INL00 IL=0019 TR=000046 06000005] [FAILED: call site: big] " FAIL

#define ROOT_NODE MAIN " 6000001:f793b2d0"
#define ADD_NODE ADD " 6000002:98e01476 @5 (small)"
#define FAIL_NODE FAIL " 6000005:d8e77170 @19 flags=1 (big)"
#define DOUBTFUL_FAIL_NODE FAIL " 0:0 @19 flags=81 (big)"

static void expect_paste(const char *text, uint64_t flags, const char *trees, const char *const *warnings)
{
    struct buffer outline = {0};
    inl_buffer_printf(&outline, PRINTOUT_OUTLINE "%s%s", *trees ? "\n" : "", trees);
    forms_expect(text, flags, inl_buffer_string(&outline), warnings);
    inl_buffer_free(&outline);
}

static void expect_sample(const char *path, const char *lines, const char *warning)
{
    struct heard heard;
    inlay_options options = forms_listening(&heard, 0);
    inlay_table *table = NULL;
    cr_assert_eq(inlay_table_load(&table, path, &options, NULL), INLAY_OK);
    char *outline = forms_outline(table);
    cr_expect(strstr(outline, lines), "%s:%s", path, outline);
    cr_expect(warning ? heard.count == 1 && strstr(heard.text, warning) : heard.count == 0, "%s", heard.text);
    free(outline);
    inlay_table_free(table);
}

#define GET "\n Demo.Box`1[int]:Get():int:this "

Test(text_tree, each_dialect_gives_what_it_holds)
{
    static const char whole[] = GET "6000003:d48cf4e1 @24 flags=1c (profitable inline)\n  Demo.App:<Main>";
    expect_sample(SAMPLES_DIR "/t0-offset-only.txt", GET "0:0 @24 flags=80\n", "cannot be replayed");
    expect_sample(SAMPLES_DIR "/t1-reason.txt", "\n Demo.App:Zero():int 0:0 @-1 flags=80 (below",
                  "no tokens");
    expect_sample(SAMPLES_DIR "/t2-tree-id.txt", "\n  " FAIL " 0:0 @9 flags=81 (too many il bytes)",
                  "no tokens");
    expect_sample(SAMPLES_DIR "/t3-ordinal-token.txt", GET "6000003:0 @24 (profitable inline)",
                  "token alone");
    expect_sample(SAMPLES_DIR "/t4-devirt-flags.txt", GET "6000003:0 @24 flags=1c (profitable inline)",
                  "token alone");
    expect_sample(SAMPLES_DIR "/t5-via-policy.txt", whole, NULL);
    expect_sample(SAMPLES_DIR "/t6-target.txt", whole, NULL);
    expect_sample(SAMPLES_DIR "/t7-verbose.txt", whole, NULL);
    expect_sample(SAMPLES_DIR "/t7-verbose.txt", ROOT_NODE " policy=ExtendedDefaultPolicy\n", NULL);
    expect_sample(SAMPLES_DIR "/t8-brief.txt", GET "0:d48cf4e1 @* flags=1c (profitable inline)",
                  "no IL offsets");
    expect_sample(SAMPLES_DIR "/t9-verbose-async.txt", whole, NULL);
}

Test(text_tree, a_paste_is_the_same_tree)
{
#define PASTE(root, add, fail, end) root ROOT_LINE end add ADD_LINE end fail FAIL_LINE end add FAIL_LINE
#define STAMPED(stamp) PASTE(stamp, stamp "  ", stamp "    ", "\n")
    static const char *const pastes[] = {
        PASTE("", "  ", "    ", "\n"),
        PASTE("\ufeff", "  ", "    ", " \t\r\n"),
        PASTE("", "  ", "    ", "\r"),
        PASTE("", "\t", "\t\t", "\n\n"),
        PASTE("    ", "      ", "        ", "\n"),
        PASTE("", "      ", "        ", "\n"),
        PASTE("", "\u00a0 ", "\u00a0 \u00a0 ", "\u00a0\n"),
        PASTE("It regressed:\n```\n> ", ">   ", ">     ", "\n") "\n```\nInlines into the caller are gone.",
        STAMPED("2024-01-02T03:04:05.1234567Z "),
        STAMPED("> 2024-01-02 03:04:05,123+01:00\t"),
        STAMPED("test (linux)\tRun tests\t\ufeff2024-01-02T03:04:05.1234567Z "),
        STAMPED("2024-01-02T03:04:05.123456Z 01O "),
        STAMPED("Tue, 02 Jan 2024 03:04:05 GMT "),
        STAMPED("[2024-01-02T03:04:05.123Z] "),
        STAMPED("03:04:05  "),
        STAMPED("[03:04:05]W:\t [Step 1/2] "),
        STAMPED("[03:04:05] : "),
        PASTE("", "  ", "    ", "  ;; see A:B()\n;; " ADD_LINE "\n"),
        PASTE("", "  ", "    ", " <-- here\n"),
        PASTE("", "  ", "    ", " (this one)\n"),
        PASTE("--- a\n+++ b\n@@ -1 +1 @@\n ", "   ", "+    ", "\n-  " ADD_LINE "\n"),
        PASTE("\033[1m", "\033[32m+\033[m  ", "    \033[1;31m", "\033[0m\033[K\n"),
        PASTE("+", "+  ", "+    ", "\n"),
        PASTE("", "+  ", "    ", "\n"),
        PASTE("", "+ ", "    ", "\n"),
        PASTE("> ", ">   ", ">     ", "\n<   " ADD_LINE "\n---\n"),
        PASTE("", "  ", "    ", "\n      ...\n"),
    };
    for (size_t i = 0; i < sizeof pastes / sizeof *pastes; i++)
        expect_paste(pastes[i], 0, ROOT_NODE "\n " ADD_NODE "\n  " FAIL_NODE "\n " FAIL_NODE, NO_WARNINGS);
}

Test(text_tree, blanks_inside_a_name_stay)
{
    expect_paste("Inlines into 06000001 M:a (b) c(L[x, y], z):D[k, v] slow\n", 0,
                 "M:a (b) c(L[x, y], z):D[k, v] 6000001:0", WARNINGS("token alone"));
}

Test(text_tree, no_break_spaces_are_spaces)
{
    expect_paste(ROOT_LINE "\n  [INL00\u00a0IL=0019\u00a0TR=000001\u00a0"
                           "06000005] [FAILED:\u00a0call\u00a0site:\u00a0big] " FAIL,
                 0, ROOT_NODE "\n " FAIL_NODE, NO_WARNINGS);
}

Test(text_tree, calls_with_no_root_get_one_that_matches_nothing)
{
    expect_paste("      " FAIL_LINE "\n  " ADD_LINE "\n    " FAIL_LINE "\n", 0,
                 "- 0:0 flags=80\n " FAIL_NODE "\n " ADD_NODE "\n  " FAIL_NODE,
                 WARNINGS("in:1:7: no 'Inlines into'", "in:2:3: the paste starts inside a tree"));
    expect_paste(ROOT_LINE "\nBudget: initialSize=1\n  " ADD_LINE "\n", 0,
                 ROOT_NODE "\n- 0:0 flags=80\n " ADD_NODE, WARNINGS("in:3:3: no 'Inlines into'"));
}

Test(text_tree, a_call_whose_parent_is_in_doubt_matches_nothing)
{
    expect_paste(ROOT_LINE "\n  ...\n      " FAIL_LINE "\n  " ADD_LINE "\n    " FAIL_LINE "\n", 0,
                 ROOT_NODE "\n " DOUBTFUL_FAIL_NODE "\n " ADD_NODE "\n  " FAIL_NODE,
                 WARNINGS("in:3:7: this call's parent may be among the lines left out"));
    expect_paste(ROOT_LINE "\n  " ADD_LINE "\n  \u2026\n    " FAIL_LINE "\n", 0,
                 ROOT_NODE "\n " ADD_NODE "\n  " DOUBTFUL_FAIL_NODE, WARNINGS("lines left out"));
    expect_paste(ROOT_LINE "\n  " ADD_LINE "\n   " FAIL_LINE "\n", 0,
                 ROOT_NODE "\n " ADD_NODE "\n  " DOUBTFUL_FAIL_NODE, WARNINGS("in:3:4: the indentation"));
    expect_paste(ROOT_LINE "\n" FAIL_LINE "\n" FAIL_LINE "\n", 0,
                 ROOT_NODE "\n " DOUBTFUL_FAIL_NODE "\n " DOUBTFUL_FAIL_NODE,
                 WARNINGS("in:2:1: the indentation"));
}

Test(text_tree, only_whole_names_give_hashes)
{
    expect_paste(ROOT_LINE "\n"
                           "  [INL00 IL=0001 TR=000001 00000000] [FAILED: indirect] <unknown>\n"
                           "  [INL01 IL=0002 TR=000002 06000002] [INLINED: small] callee\n"
                           "  [INL02 IL=0003 ... 06000003] [INLINED: small] A:B(int,...):int\n"
                           "  [INL03 IL=0004 TR=000004 06000004] [INLINED: small] A:B(int,\n",
                 0,
                 ROOT_NODE "\n - 0:0 @1 flags=81 (indirect)\n - 6000002:0 @2 (small)\n"
                           " A:B(int,...):int 6000003:0 @3 (small)\n A:B(int, 6000004:0 @4 (small)",
                 WARNINGS("in:2:3: the JIT did not name", "in:4:3: this name is incomplete"));
}

Test(text_tree, a_name_in_another_encoding_gives_no_hash)
{
    expect_paste("Inlines into 06000001 D\u00e9mo:Main():\n", 0, "D\u00e9mo:Main() 6000001:12681ff9",
                 NO_WARNINGS);
    expect_paste("Inlines into 06000001 D\xe9mo:Main():\n", 0, "D\xe9mo:Main() 6000001:0",
                 WARNINGS("in:1:1: this name is not plain UTF-8"));
    expect_paste("Inlines into D\ufffdmo:Main():\n", 0, "D\ufffdmo:Main() 0:0 flags=80",
                 WARNINGS("in:1:1: this name is not plain UTF-8"));
}

Test(text_tree, a_dump_gives_the_hash_of_its_root)
{
    expect_paste("****** START compiling A:B() (MethodHash=0000abcd)\n"
                 "[000006] ------ * CALL\nInlines [1] into \"A:B()\" [Policy]\n"
                 "Inlines into 06000001 A:B()\nInlines into 06000002 A:C()\n",
                 0, "A:B() 6000001:abcd\nA:C() 6000002:0", WARNINGS("in:5:1: names in this dialect"));
}

Test(text_tree, mixed_output_is_pointed_out)
{
    expect_paste(
        ROOT_LINE "\n  " ADD_LINE "\n* " FAIL_LINE "\n  " ADD_LINE "\n", 0,
        ROOT_NODE "\n " ADD_NODE "\n " ADD_NODE,
        WARNINGS("in:3:1: this line is skipped", "in:4:3: other text", "in:4:3: this ordinal is repeated"));
}

Test(text_tree, the_detailed_view_states_everything)
{
    forms_expect("Inline script: unlisted-methods=jit unlisted-calls=legacy id-scheme=a\\x20b\n"
                 "Inline rule: noinline callee=Log:* root=Main IL=????\n"
                 "Inline rule: inline callee=Add\n"
                 "Inlines into 06000001 [hash=00000000 id=a1 variant=tier1] " MAIN ":\n"
                 "  [INL01 IL=* 00000000 hash=00000002 unlisted-calls=jit] [INLINED: a\\x5d devirt] callee\n",
                 0,
                 " methods=jit calls=legacy id-scheme=a b\n" MAIN " 6000001:0 id=a1 variant=2\n"
                 " callee 0:2 @* flags=4 (a]) calls=jit\nnoinline Log:* in Main @-1\ninline Add in -",
                 NO_WARNINGS);
}

Test(text_tree, a_damaged_line_is_an_error_with_its_place)
{
    static const char *const cases[][2] = {
        {"[1 IL=00x5] [small] A:B()\n", "in:1:4: expected an IL offset"},
        {"[x IL=5] [small] A:B()\n", "in:1:2: expected an ordinal"},
        {"[1 IL=5 0600002] [small] A:B()\n", "in:1:9: expected a token"},
        {"[1 IL=5 hash=x] A:B()\n", "in:1:9: expected a hash"},
        {"[1 IL=5 id=x] A:B()\n", "in:1:9: expected an id"},
        {"[1 IL=5 colour=red] A:B()\n", "in:1:9: this kind of line has no such field"},
        {"[1 IL=5] [sma\n", "in:1:1: a bracket is not closed"},
        {"[1 IL=5] [small]\n", "in:1:1: the call has no name"},
        {"[1 IL=5] A\\x00\n", "in:1:1: text may not hold a NUL"},
        {"Inlines into 06000001\n", "in:1:1: the method has no name"},
        {"Inlines into 06000001 [hash=1 variant=x] A:B()\n", "in:1:31: expected tier0"},
        {"Inline script: unlisted-calls=x", "in:1:16: expected noinline"},
        {"Inline rule: maybe callee=A\n", "in:1:1: a rule starts with"},
        {"Inline rule: inline A\n", "in:1:21: expected callee="},
        {"Inline rule: inline root=A\n", "in:1:1: a rule needs a callee"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        forms_expect_error(cases[i][0], INLAY_ERROR_FORMAT, cases[i][1]);
}

Test(text_tree, a_damaged_tree_is_dropped_if_cut_off_or_allowed)
{
    expect_paste(ROOT_LINE "\n" ROOT_LINE "\n  " ADD_LINE "\n  [INL02 IL=00", 0, ROOT_NODE,
                 WARNINGS("in:4:3:"));
    expect_paste(ROOT_LINE "\n  [1 IL=x] A\n  " ADD_LINE "\n" ROOT_LINE "\n  " FAIL_LINE "\n", INLAY_LENIENT,
                 ROOT_NODE "\n " FAIL_NODE, WARNINGS("in:2:6:"));
}

Test(text_tree, a_name_is_limited)
{
    for (int width = INLAY_MAX_TEXT; width <= 32 * INLAY_MAX_TEXT; width *= 32) {
        struct buffer text = {0};
        inl_buffer_printf(&text, "Inlines into A:B(%*s):\n", width, "");
        forms_expect_error(inl_buffer_string(&text), INLAY_ERROR_LIMIT, "in:1:1: ");
        inl_buffer_free(&text);
    }
}

Test(text_tree, the_depth_is_limited)
{
    struct buffer text = {0};
    inl_buffer_text(&text, ROOT_LINE "\n");
    for (int depth = 1; depth <= INLAY_MAX_DEPTH + 1; depth++)
        inl_buffer_printf(&text, "%*s" FAIL_LINE "\n", 2 * depth, "");
    forms_expect_error(inl_buffer_string(&text), INLAY_ERROR_LIMIT, "in:1002:2003: ");
    inl_buffer_free(&text);
}
