#include "report/guard_text.h"

#include "base/text.h"
#include "dialects/dialect.h"
#include "model/names/names.h"
#include "report/expect_text.h"

static const char *const exemption_texts[] = {
    [EXEMPT_BY_EXPECTATION] = "it is expected not to be inlined",
    [EXEMPT_BY_ATTRIBUTE] = "it is marked not to be inlined",
    [EXEMPT_LONG_RUNNING] = "its time is in long loops, beside which the call costs nothing",
    [EXEMPT_RECURSIVE] = "it is recursive",
    [EXEMPT_WITHOUT_BODY] = "it has no body to inline",
};

static const char *guard_label(struct strings *strings, const struct guard *guard)
{
    const char *label =
        guard->kind == GUARD_FORCED ? "--forced" : strings_format(strings, "--hot %g%%", 100 * guard->share);
    if (guard->callee)
        label = strings_format(strings, "%s --callee %s", label, shell_word(strings, guard->callee));
    return guard->root ? strings_format(strings, "%s --in %s", label, shell_word(strings, guard->root))
                       : label;
}

static void print_forced_outcome(const struct guard *guard, const struct guard_result *result)
{
    LOCAL_STRINGS(strings);
    if (result->outcome == GUARD_NOTHING_TO_TEST)
        printf("no optimised code calls a marked method %s", guard->callee ? "that matches" : "of yours");
    else if (result->outcome == GUARD_BROKEN)
        printf("%zu of %s of marked methods %s not inlined", result->broken,
               counted(strings, result->calls, "call"), result->broken == 1 ? "was" : "were");
    else
        fputs(counted(strings, result->calls, "call"), stdout);
    if (result->unoptimised)
        printf("; not checked in %s never optimised", counted(strings, result->unoptimised, "method"));
}

static void print_hot_outcome(const struct guard *guard, const struct guard_result *result)
{
    LOCAL_STRINGS(strings);
    if (result->outcome == GUARD_NOTHING_TO_TEST)
        printf("no optimised code with that much of the time %s",
               guard->callee ? "has such a call" : "was found");
    else if (result->outcome == GUARD_BROKEN)
        printf("%s with more of the time %s not inlined", counted(strings, result->broken, "callee"),
               result->broken == 1 ? "was" : "were");
    else
        printf("no call with more of the time was left%s", result->left_count ? ", apart from these" : "");
}

static void print_outcome(const struct guard *guard, const struct guard_result *result,
                          const struct dialect_advice *advice)
{
    LOCAL_STRINGS(strings);
    if (result->untested_root)
        printf("nothing tested '%s': ", escaped(strings, result->untested_root));
    if (result->outcome == GUARD_ROOT_NOT_COMPILED)
        fputs(advice->for_missing_root, stdout);
    else if (result->outcome == GUARD_ROOT_UNOPTIMISED)
        printf("%s optimised%s", guard->root ? "the root was never" : "no method was",
               advice_suffix(strings, result->is_too_large ? advice->for_too_large_root
                                                           : advice->for_unoptimised_root));
    else if (guard->kind == GUARD_FORCED)
        print_forced_outcome(guard, result);
    else
        print_hot_outcome(guard, result);
    putchar('\n');
}

static void print_unchecked_time(const struct guard *guard, const struct guard_result *result)
{
    if (result->unoptimised_share > guard->share)
        printf("  not checked in unoptimised code, which has %.0f%% of the time\n",
               100 * result->unoptimised_share);
    if (result->outside_share > guard->share)
        printf("  not checked in precompiled or native code, which has %.0f%% of the time\n",
               100 * result->outside_share);
}

static const char *callee_label(struct strings *strings, const struct left_call *left,
                                struct method_index *recording)
{
    inlay_entry callee = method_entry(recording, left->call);
    return left->missed_target ? escaped(strings, left->missed_target) : method_label(strings, &callee);
}

static bool print_left_call(const struct left_call *left, struct method_index *recording)
{
    LOCAL_STRINGS(strings);
    const char *share = left->share > 0 ? strings_format(strings, ", with %.1f%%", 100 * left->share) : "";
    if (left->exemption != NOT_EXEMPT) {
        printf("  exempt: %s%s: %s\n", callee_label(strings, left, recording), share,
               exemption_texts[left->exemption]);
        return false;
    }
    bool has_reason = expect_print_call(recording, left->call);
    if (left->missed_target)
        printf("    but that was a guess, and %.1f%% of the time is in others, such as %s\n",
               100 * left->share, callee_label(strings, left, recording));
    else if (left->share > 0)
        printf("    %.1f%% of the time\n", 100 * left->share);
    return has_reason;
}

static bool print_left_calls(const struct guard_result *result, struct method_index *recording, bool exempt)
{
    size_t count = 0;
    bool has_reasons = false;
    for (const struct left_call *it = result->left; it && it < result->left + result->left_count; it++)
        if ((it->exemption != NOT_EXEMPT) == exempt && count++ < EXPECTATION_EXAMPLES)
            has_reasons |= print_left_call(it, recording);
    if (count > EXPECTATION_EXAMPLES)
        printf("  and %zu more\n", count - EXPECTATION_EXAMPLES);
    return has_reasons;
}

static void say_errors(const struct guard *guard, const struct guard_result *result,
                       struct method_index *recording)
{
    LOCAL_STRINGS(strings);
    inlay_node calls[EXPECTATION_EXAMPLES];
    size_t count = 0;
    for (size_t i = 0; i < result->left_count && count < EXPECTATION_EXAMPLES; i++)
        if (result->left[i].exemption == NOT_EXEMPT && !result->left[i].missed_target)
            calls[count++] = result->left[i].call;
    expect_say_errors(recording, calls, count, guard_label(strings, guard));
}

bool guard_print(const struct guard *guard, const struct guard_result *result, struct method_index *recording,
                 bool quiet)
{
    LOCAL_STRINGS(strings);
    if (quiet && result->outcome == GUARD_HOLDS)
        return false;
    printf("%s %s: ", result->outcome == GUARD_HOLDS ? "ok" : "FAILED", guard_label(strings, guard));
    print_outcome(guard, result, &dialect_of(recording->table)->advice);
    bool has_reasons = print_left_calls(result, recording, false);
    print_left_calls(result, recording, true);
    print_unchecked_time(guard, result);
    say_errors(guard, result, recording);
    return has_reasons;
}
