/* The legacy profitability model. */
#include "policy_host.h"

#define TOKEN "\x01\x00\x00\x04"
#define LDFLD "\x7b" TOKEN
#define STFLD "\x7d" TOKEN
#define CALL "\x28" TOKEN
#define RET "\x2a"
#define IL(bytes) ((struct span){bytes, sizeof(bytes) - 1})

enum {
    THIS = INLAY_FACT_HAS_THIS,
    CONSTRUCTOR = INLAY_FACT_CONSTRUCTOR,
    LOAD_STORE = INLAY_FACT_MOSTLY_LOAD_STORE,
    TESTED = INLAY_FACT_TESTS_ARGUMENT,
    CONSTANT_TEST = INLAY_FACT_CONSTANT_TEST,
    CONSTANT_ARGUMENT = INLAY_FACT_TESTS_CONSTANT_ARGUMENT
};

static inlay_facts scan(struct span il, inlay_facts facts)
{
    inlay_error error;
    cr_assert_eq(inlay_facts_scan(&facts, il.data, il.size, &error), INLAY_OK, "%s", error.message);
    return facts;
}

Test(policy_model, thresholds_that_coreclr_printed)
{
    static const struct {
        uint32_t flags, scalars, struct_slots;
        int32_t threshold;
    } cases[] = {
        {0, 0, 0, 71},                                                         /* 55 x 1.3 */
        {THIS | LOAD_STORE | INLAY_FACT_WRAPPER, 0, 0, 450},                   /* 85 x 5.3 */
        {THIS | LOAD_STORE | CONSTRUCTOR, 0, 0, 493},                          /* 85 x 5.8 */
        {THIS | LOAD_STORE | CONSTRUCTOR, 1, 0, 667},                          /* 115 x 5.8 */
        {THIS | LOAD_STORE | CONSTRUCTOR | INLAY_FACT_PROMOTABLE, 1, 0, 1012}, /* 115 x 8.8 */
        {CONSTANT_TEST, 1, 2, 310},                                            /* 135 x 2.3 */
        {THIS | LOAD_STORE | CONSTRUCTOR | INLAY_FACT_WRAPPER, 3, 0, 1190},    /* 175 x 6.8 */
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        inlay_facts facts = {.flags = cases[i].flags,
                             .frequency = INLAY_FREQUENCY_BORING,
                             .scalar_arguments = cases[i].scalars,
                             .struct_arguments = cases[i].struct_slots > 0,
                             .struct_slots = cases[i].struct_slots};
        cr_expect_eq(inlay_facts_threshold(&facts), cases[i].threshold, "case %zu", i);
    }
}

Test(policy_model, every_multiplier)
{
    static const struct {
        uint32_t flags;
        inlay_frequency frequency;
        double extra;
        int32_t threshold; /* 55 times the multiplier */
    } cases[] = {
        {0, 0, 0, 0},
        {CONSTRUCTOR, 0, 0, 82},
        {INLAY_FACT_PROMOTABLE, 0, 0, 165},
        {INLAY_FACT_SIMD, 0, 0, 165},
        {INLAY_FACT_WRAPPER, 0, 0, 55},
        {CONSTANT_TEST, 0, 0, 55},
        {LOAD_STORE, 0, 0, 165},
        {INLAY_FACT_RANGE_CHECK, 0, 0, 27},
        {CONSTANT_ARGUMENT, 0, 0, 165},
        {TESTED, 0, 0, 0},
        {INLAY_FACT_PREJIT_ROOT, 0, 0, 165},
        {INLAY_FACT_PREJIT_ROOT | TESTED, 0, 0, 330},
        {INLAY_FACT_PREJIT_ROOT | TESTED | CONSTANT_ARGUMENT, 0, 0, 330},
        {LOAD_STORE, INLAY_FREQUENCY_RARE, 0, 71},
        {LOAD_STORE, INLAY_FREQUENCY_BORING, 0, 236},
        {LOAD_STORE, INLAY_FREQUENCY_WARM, 0, 275},
        {LOAD_STORE, INLAY_FREQUENCY_LOOP, 0, 330},
        {LOAD_STORE, INLAY_FREQUENCY_HOT, 0, 330},
        {0, INLAY_FREQUENCY_RARE, 10, 621},
        {0, 0, 1e30, INT32_MAX},
        {0, 0, -1e30, INT32_MIN},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        inlay_facts facts = {
            .flags = cases[i].flags, .frequency = cases[i].frequency, .extra_multiplier = cases[i].extra};
        cr_expect_eq(inlay_facts_threshold(&facts), cases[i].threshold, "case %zu", i);
    }
}

Test(policy_model, sizes_take_the_longest_idiom)
{
    const struct {
        struct span il;
        int32_t size;
    } cases[] = {
        {IL("\x02\x73" TOKEN STFLD "\x02" CALL "\x02\x03" STFLD RET), 445}, /* as CoreCLR printed it */
        {IL(""), 0},
        {IL("\x02" LDFLD RET), 31 + 19},
        {IL("\x02" LDFLD "\x03" LDFLD "\x58" RET), 65 + 19},
        {IL("\x02" LDFLD "\x03" LDFLD "\x5a"), 31 + 29 - 9}, /* mul ends no such idiom */
        {IL("\x02\x25" LDFLD "\x03\x59" STFLD), -10},
        {IL("\x02\x25" LDFLD), 10 + 11 + 18},
        {IL("\xfe\x16" TOKEN "\x6f" TOKEN), 161},
        {IL("\x45\x02\x00\x00\x00" TOKEN TOKEN RET), 116 + 19},
        {IL("\x23" TOKEN TOKEN "\x5a"), -169},
        {IL("\x0f\x01\x0f\x00\x12\x02\x12\x22"), 55 + 77 + 35 + 61},
        {IL("\x12\x02" LDFLD "\x12\x01" LDFLD), -35 + 8},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        inlay_facts facts = {
            .callee_size = 7, .primitive_struct_arguments = 1 << 1, .primitive_struct_locals = 1 << 2};
        cr_expect_eq(scan(cases[i].il, facts).callee_size, cases[i].size, "case %zu", i);
    }
}

Test(policy_model, hints)
{
    const struct {
        struct span il;
        uint32_t flags;
    } cases[] = {
        {IL(CALL RET), INLAY_FACT_WRAPPER},
        {IL("\x6f" TOKEN RET), INLAY_FACT_WRAPPER},
        {IL(CALL "\x26" RET), 0},
        {IL("\x02\x2c\x00"), TESTED | CONSTANT_TEST},
        {IL("\x03\x3a" TOKEN), TESTED | CONSTANT_TEST | CONSTANT_ARGUMENT},
        {IL("\x02\x16\x2c\x00"), 0},
        {IL("\x02\x16\x2b\x00"), 0},
        {IL("\x02\x2e\x00"), 0},
        {IL("\x02\x16\x2e\x00"), TESTED | CONSTANT_TEST},
        {IL("\x14\x02\x26\x06\xfe\x01"), TESTED | CONSTANT_TEST}, /* nothing pops, and locals are not seen */
        {IL("\x8e\x02\x44" TOKEN), TESTED | INLAY_FACT_RANGE_CHECK},
        {IL("\x02\x04\xfe\x05"), TESTED},
        {IL("\x0e\x01\x04\xfe\x05"), TESTED | CONSTANT_ARGUMENT},
        {IL("\xfe\x09\x01\x01\x2c\x00"), TESTED | CONSTANT_TEST},
        {IL("\x0f\x00\x2c\x00"), TESTED | CONSTANT_TEST},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        inlay_facts facts = {.flags = THIS | INLAY_FACT_RANGE_CHECK, .constant_arguments = 1 << 1};
        cr_expect_eq(scan(cases[i].il, facts).flags, THIS | LOAD_STORE | cases[i].flags, "case %zu", i);
    }
    inlay_facts prejit = {.flags = INLAY_FACT_PREJIT_ROOT};
    cr_expect_not(scan(IL("\x0f\x00\x2c\x00"), prejit).flags & TESTED);
}

static bool is_mostly_loads(size_t loads, size_t nops)
{
    char il[64] = {0};
    memset(il, 0x02, loads);
    return scan((struct span){il, loads + nops}, (inlay_facts){0}).flags & LOAD_STORE;
}

Test(policy_model, mostly_loads_and_stores)
{
    cr_expect(is_mostly_loads(0, 3));
    cr_expect_not(is_mostly_loads(0, 4));
    cr_expect_not(is_mostly_loads(36, 4));
    cr_expect(is_mostly_loads(37, 4));
}

Test(policy_model, bad_il_is_refused_and_changes_nothing)
{
    const struct {
        struct span il;
        const char *message;
    } cases[] = {
        {IL("\x02\x7b\x01\x00\x00"), "IL offset 1: ldfld is cut off"},
        {IL("\x21" TOKEN), "IL offset 0: ldc.i8 is cut off"},
        {IL("\x00\xfe"), "IL offset 1: the opcode is cut off"},
        {IL("\x45\x02\x00\x00\x00" TOKEN), "IL offset 0: switch is cut off"},
        {IL("\x45\x00\x00\x00\x40"), "IL offset 0: switch is cut off"},
        {IL("\x24"), "IL offset 0: the opcode is unknown"},
        {IL("\xff"), "IL offset 0: the opcode is unknown"},
        {IL("\xfe\x08"), "IL offset 0: the opcode is unknown"},
        {IL("\xfe\x20\x00"), "IL offset 0: the opcode is unknown"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        inlay_error error;
        inlay_facts facts = {.callee_size = 7};
        cr_assert_eq(inlay_facts_scan(&facts, cases[i].il.data, cases[i].il.size, &error),
                     INLAY_ERROR_FORMAT);
        cr_expect_str_eq(error.message, cases[i].message);
        cr_expect(facts.callee_size == 7 && facts.flags == 0);
    }
}

Test(policy_model, limits_and_profit)
{
    static const struct {
        uint32_t il_size, flags, depth;
        inlay_decision decision;
        const char *reason;
        inlay_facts facts;
    } cases[] = {
        {16, 0, 1, INLAY_CANDIDATE, "below ALWAYS_INLINE size", {.callee_size = 999}},
        {17,
         0,
         1,
         INLAY_CANDIDATE,
         "profitable inline",
         {.callee_size = 110, .frequency = INLAY_FREQUENCY_WARM}},
        {17,
         0,
         1,
         INLAY_FAILURE,
         "unprofitable inline",
         {.callee_size = 111, .frequency = INLAY_FREQUENCY_WARM}},
        {0, 0, 1, INLAY_FAILURE, "unprofitable inline", {.callee_size = 1}},
        {100, 0, 20, INLAY_CANDIDATE, "profitable inline", {.max_stack = 16, .basic_blocks = 5}},
        {101, 0, 1, INLAY_NEVER, "too many il bytes", {0}},
        {16, 0, 1, INLAY_NEVER, "maxstack too big", {.max_stack = 17}},
        {16, 0, 1, INLAY_NEVER, "too many basic blocks", {.basic_blocks = 6}},
        {16, 0, 1, INLAY_NEVER, "does not return", {.flags = INLAY_FACT_NO_RETURN}},
        {101,
         INLAY_FORCE_INLINE,
         1,
         INLAY_CANDIDATE,
         "aggressive inline attribute",
         {.callee_size = 999, .max_stack = 17}},
        /* With two objections, CoreCLR's order decides: size, stack, depth, profitability, and then blocks.
         */
        {101, 0, 21, INLAY_NEVER, "too many il bytes", {.max_stack = 17}},
        {17, 0, 21, INLAY_NEVER, "maxstack too big", {.max_stack = 17}},
        {17, 0, 21, INLAY_FAILURE, "too deep", {.callee_size = 1}},
        {16, 0, 21, INLAY_FAILURE, "too deep", {.basic_blocks = 6}},
        {16, 0, 21, INLAY_FAILURE, "too deep", {.flags = INLAY_FACT_NO_RETURN}},
        {17, 0, 1, INLAY_FAILURE, "unprofitable inline", {.callee_size = 1, .basic_blocks = 6}},
        {17, 0, 1, INLAY_FAILURE, "unprofitable inline", {.callee_size = 1, .flags = INLAY_FACT_NO_RETURN}},
        {17, 0, 1, INLAY_NEVER, "too many basic blocks", {.basic_blocks = 6}},
        {17, 0, 1, INLAY_NEVER, "does not return", {.flags = INLAY_FACT_NO_RETURN}},
        {17, INLAY_FORCE_INLINE, 1, INLAY_CANDIDATE, "aggressive inline attribute", {.basic_blocks = 6}},
        {16, INLAY_FORCE_INLINE, 21, INLAY_FAILURE, "too deep", {0}},
    };
    struct host host = {.policy.unlisted_methods = INLAY_FALLBACK_LEGACY};
    host_start(&host, NULL);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        inlay_call call = {.il_size = cases[i].il_size, .flags = cases[i].flags};
        inlay_attempt attempt = host_attempt_call(&host, NULL, call);
        for (uint32_t depth = 1; depth < cases[i].depth; depth++)
            attempt = host_attempt_call(&host, &attempt, call);
        cr_expect_eq(inlay_attempt_decide(&attempt, &cases[i].facts), cases[i].decision, "case %zu", i);
        expect_state(&attempt, cases[i].decision, cases[i].reason);
    }
    host_stop(&host);
}
