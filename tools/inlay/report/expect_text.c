#include "report/expect_text.h"

#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "dialects/dialect.h"
#include "model/facts.h"
#include "model/names/names.h"
#include "model/names/suggestions.h"
#include "model/origins.h"
#include "model/rules/rules.h"
#include "model/tree.h"
#include "report/call_path.h"
#include "report/page/paths.h"

bool expect_print_call(struct method_index *recording, inlay_node call)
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
        printf(" (%s)", dialect_size_label(strings, dialect_of(recording->table), il_size));
    const char *cost = cost_label(strings, recording->table, call);
    if (cost)
        printf(" (%s)", cost);
    inlay_node original = method_original(recording, call);
    if (original != call) {
        inlay_entry root = method_entry_apart(strings, recording, tree_root(recording->table, original));
        printf(", when %s was compiled", method_label(strings, &root));
    }
    putchar('\n');
    return reason_find(dialect_of(recording->table)->reasons(), reason) != NULL;
}

static const char *error_start(struct strings *strings, const struct dialect *dialect,
                               struct source_place place)
{
    /* A build for CI hides the repository's folder, which is where such a system starts from. */
    const char *in_repository = path_below_build_root(place.file);
    const char *file = escaped(strings, in_repository ? in_repository : place.file);
    if (dialect->error_code)
        return strings_format(strings, "%s(%" PRIu32 "): error %s:", file, place.line, dialect->error_code);
    return strings_format(strings, "%s:%" PRIu32 ": error:", file, place.line);
}

void expect_say_errors(struct method_index *recording, const inlay_node *calls, size_t count,
                       const char *expectation)
{
    LOCAL_STRINGS(strings);
    fflush(stdout);
    const char *last = "";
    for (const inlay_node *call = calls; call < calls + count; call++) {
        struct source_place place = source_of_call(recording->table, *call);
        if (!place.file)
            continue;
        inlay_entry callee = method_entry(recording, *call),
                    root = method_entry(recording, tree_root(recording->table, *call));
        const char *reason = method_cause(recording, *call);
        /* GitHub takes a line for an error only if it ends in brackets. */
        const char *line = strings_format(
            strings, "%s %s was %s in %s%s%s [%s]\n",
            error_start(strings, dialect_of(recording->table), place), method_label(strings, &callee),
            callee.flags & INLAY_FAILED ? "not inlined" : "inlined", method_label(strings, &root),
            reason ? ": " : "", reason ? escaped(strings, reason) : "", expectation);
        /* Several calls on one line are one error. */
        if (strcmp(line, last) != 0)
            fputs(line, stderr);
        last = line;
    }
}

static bool print_calls(const struct expectation *expectation, struct method_index *recording)
{
    bool has_reasons = false;
    for (size_t i = 0; i < expectation->node_count && i < EXPECTATION_EXAMPLES; i++)
        has_reasons |= expect_print_call(recording, expectation->examples[i]);
    if (expectation->node_count > EXPECTATION_EXAMPLES)
        printf("  and %zu more\n", expectation->node_count - EXPECTATION_EXAMPLES);
    return has_reasons;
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

static void print_stuck_root(struct method_index *recording, inlay_node root)
{
    LOCAL_STRINGS(strings);
    inlay_entry entry = method_entry(recording, root);
    const char *name = method_label(strings, &entry),
               *size = fact_text(recording->table, root, FACT_TOO_LARGE);
    if (size)
        printf("%s is too large ever to be optimised: it has %s; split it\n", name, escaped(strings, size));
    else
        printf("%s is marked as not to be optimised; remove that attribute\n", name);
}

/* The calls of a root that was not optimised are not recorded. Returns whether such a root explains it. */
static bool print_if_stuck(const struct expectation *expectation, struct method_index *recording)
{
    if (!expectation->stuck_root)
        return false;
    if (expectation->outcome == EXPECTATION_UNKNOWN_CALLEE)
        fputs("no optimised method has such a call; if the name is right, note that ", stdout);
    else if (expectation->outcome != EXPECTATION_ROOT_UNOPTIMISED || expectation->node_count)
        return false;
    print_stuck_root(recording, expectation->stuck_root);
    return true;
}

static void print_missing_root(const struct expectation *expectation, const struct dialect_advice *advice)
{
    LOCAL_STRINGS(strings);
    const char *remedy = advice_suffix(strings, advice->for_unoptimised_root);
    if (!expectation->rule.root)
        printf("no method was optimised%s\n", remedy);
    else if (expectation->node_count)
        puts("the root was never optimised by itself, but was inlined here; give --in the outermost method");
    else if (expectation->outcome == EXPECTATION_ROOT_UNOPTIMISED)
        printf("the root was never optimised%s\n", remedy);
    else
        puts(advice->for_missing_root);
}

static void print_outcome(const struct expectation *expectation, struct method_index *recording)
{
    LOCAL_STRINGS(strings);
    const struct dialect_advice *advice = &dialect_of(recording->table)->advice;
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
        if (rule_has_path(rule))
            printf("no such call is on that path; these are on others%s\n",
                   rule_did_you_mean_root(strings, recording, rule));
        else
            puts("no such call is at that offset; these are at others");
        break;
    case EXPECTATION_UNKNOWN_CALLEE:
        printf("no optimised method has such a call; check the name, %s\n", advice->for_missing_callee);
        break;
    case EXPECTATION_ROOT_UNOPTIMISED:
    case EXPECTATION_ROOT_NOT_COMPILED:
        print_missing_root(expectation, advice);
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

static const char *expectation_label(struct strings *strings, const inlay_rule *rule)
{
    return rule_label_as(strings, rule, rule->verdict == INLAY_INLINE ? "inlined" : "not-inlined");
}

void expect_print_unplaced(const inlay_rule *rule, struct source_line line, const char *cause)
{
    LOCAL_STRINGS(strings);
    printf("FAILED %s --at %s:%" PRIu32 ": %s\n", expectation_label(strings, rule),
           escaped(strings, line.file), line.number, cause);
}

bool expectations_print(const struct expectations *expectations, struct method_index *recording, bool quiet)
{
    LOCAL_STRINGS(strings);
    bool has_reasons = false;
    const inlay_rule *whole = NULL;
    for (size_t i = 0; i < expectations->count; i++) {
        const struct expectation *expectation = &expectations->items[i];
        if (!expectation->item || !whole)
            whole = &expectation->rule;
        if (!is_reported(expectation, quiet))
            continue;
        printf("%s %s: ", expectation_holds(expectation) ? "ok" : "FAILED",
               expectation_label(strings, whole));
        if (expectation->item)
            printf("nothing tested '%s': ", escaped(strings, expectation->item));
        if (!print_if_stuck(expectation, recording))
            print_outcome(expectation, recording);
        has_reasons |= print_calls(expectation, recording) && expectation->outcome == EXPECTATION_BROKEN;
        if (expectation->outcome == EXPECTATION_BROKEN)
            expect_say_errors(recording, expectation->examples,
                              expectation->node_count < EXPECTATION_EXAMPLES ? expectation->node_count
                                                                             : EXPECTATION_EXAMPLES,
                              expectation_label(strings, whole));
    }
    return has_reasons;
}

void expect_print_failures(size_t failed, size_t count, bool has_reasons)
{
    LOCAL_STRINGS(strings);
    if (failed)
        printf("%zu of %s failed%s\n", failed, counted(strings, count, "expectation"),
               has_reasons ? "; 'inlay explain REASON' says what to change" : "");
}
