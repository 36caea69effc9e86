#include "report/expect_text.h"

#include <inttypes.h>

#include "base/text.h"
#include "model/names.h"
#include "model/tree.h"
#include "report/call_path.h"

static void print_call(struct method_index *recording, inlay_node call)
{
    LOCAL_STRINGS(strings);
    const char *reason = method_cause(recording, call);
    bool failed = inlay_node_entry(recording->table, call).flags & INLAY_FAILED;
    uint32_t il_size = method_il_size(recording, call);
    printf("  %s%s\n", node_path_label(strings, recording, call),
           source_suffix(strings, source_of_call(recording->table, call)));
    printf("    %s%s%s", failed ? "not inlined" : "inlined", reason ? ": " : "",
           reason ? escaped(strings, reason) : "");
    if (il_size)
        printf(" (%s)", tree_size_label(strings, recording->table, il_size));
    putchar('\n');
}

static void print_calls(const struct expectation *expectation, struct method_index *recording)
{
    for (size_t i = 0; i < expectation->node_count && i < EXPECTATION_EXAMPLES; i++)
        print_call(recording, expectation->examples[i]);
    if (expectation->node_count > EXPECTATION_EXAMPLES)
        printf("  and %zu more\n", expectation->node_count - EXPECTATION_EXAMPLES);
}

static void print_success(const struct expectation *expectation)
{
    LOCAL_STRINGS(strings);
    fputs(expectation->calls ? counted(strings, expectation->calls, "call") : "the root has no such call",
          stdout);
    if (expectation->rule.root && expectation->unoptimised)
        printf("; not checked in %s never optimised", counted(strings, expectation->unoptimised, "method"));
    putchar('\n');
}

static void print_missing_root(const struct expectation *expectation, bool is_dotnet)
{
    if (!expectation->rule.root)
        puts(is_dotnet ? "no method was optimised; run a release build for longer"
                       : "no method was optimised");
    else if (expectation->node_count)
        puts("the root was never optimised by itself, but was inlined here; give --in the outermost method");
    else if (expectation->outcome == EXPECTATION_ROOT_UNOPTIMISED)
        puts("the root was never optimised; run a release build for longer");
    else if (is_dotnet)
        puts("the root was never compiled; it may be misspelt, never called, or precompiled");
    else
        puts("the root is not in the recording; it may be misspelt, or make no call that could be inlined");
}

static void print_outcome(const struct expectation *expectation, bool is_dotnet)
{
    LOCAL_STRINGS(strings);
    const inlay_rule *rule = &expectation->rule;
    switch (expectation->outcome) {
    case EXPECTATION_HOLDS:
        print_success(expectation);
        break;
    case EXPECTATION_BROKEN:
        printf("%zu of %s %s %s\n", expectation->node_count, counted(strings, expectation->calls, "call"),
               expectation->node_count == 1 ? "was" : "were",
               rule->verdict == INLAY_INLINE ? "not inlined" : "inlined");
        break;
    case EXPECTATION_OVERRULED:
        puts("later expectations say the opposite of all its calls; put exceptions last");
        break;
    case EXPECTATION_NO_CALL:
        printf("%s has no such call%s\n", rule->root ? "the root" : "the final code",
               expectation->node_count ? "; it is made inside these calls" : "");
        break;
    case EXPECTATION_OTHER_OFFSET:
        puts("no such call is at that offset; these are at others");
        break;
    case EXPECTATION_UNKNOWN_CALLEE:
        printf("no optimised method has such a call; check the name, %s\n",
               is_dotnet ? "or run for longer" : "and that the compiler sees the callee's body");
        break;
    case EXPECTATION_ROOT_UNOPTIMISED:
    case EXPECTATION_ROOT_NOT_COMPILED:
        print_missing_root(expectation, is_dotnet);
        break;
    }
}

/* A rule that fails only for its items is left to them. */
static bool is_reported(const struct expectation *expectation, bool quiet)
{
    if (expectation->item)
        return expectation->is_untested_item;
    return expectation->outcome != EXPECTATION_HOLDS || (!quiet && !expectation->has_untested_item);
}

void expectations_print(const struct expectations *expectations, struct method_index *recording, bool quiet)
{
    LOCAL_STRINGS(strings);
    bool has_reasons = false;
    const inlay_rule *whole = &expectations->items->rule;
    for (size_t i = 0; i < expectations->count; i++) {
        const struct expectation *expectation = &expectations->items[i];
        if (!expectation->item)
            whole = &expectation->rule;
        if (!is_reported(expectation, quiet))
            continue;
        printf("%s %s: ", expectation_holds(expectation) ? "ok" : "FAILED",
               rule_label_as(strings, whole, whole->verdict == INLAY_INLINE ? "inlined" : "not-inlined"));
        if (expectation->item)
            printf("nothing tested '%s': ", escaped(strings, expectation->item));
        print_outcome(expectation, tree_is_for_dotnet(recording->table));
        print_calls(expectation, recording);
        has_reasons |= expectation->outcome == EXPECTATION_BROKEN;
    }
    if (expectations->failed)
        printf("%zu of %s failed%s\n", expectations->failed,
               counted(strings, expectations->rule_count, "expectation"),
               has_reasons ? "; 'inlay explain REASON' says what to change" : "");
}
