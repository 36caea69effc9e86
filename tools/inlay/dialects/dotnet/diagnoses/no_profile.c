/* A method that was optimised without a profile, so that the JIT could not guess its virtual calls. */
#include <string.h>

#include "base/memory.h"
#include "coreclr/terms.h"
#include "dialects/dotnet/diagnoses/calls.h"
#include "dialects/dotnet/diagnoses/diagnoses.h"

/* With less of the time than this in one target, a profile might not lead to a guess either. */
static const double least_part_of_target = 0.5;

enum { PERCENT = 100 };

struct way {
    uint32_t cause;
    bool is_in_method; /* so that its cure is an edit there; the others are settings of the whole program */
    const char *evidence, *cure;
};

static const struct way ways[] = {
    {UNTIERED_TIERING_OFF, false, "Tiered compilation is off.",
     "Turn it on: remove TieredCompilation=false from the project, and DOTNET_TieredCompilation=0 from the "
     "environment."},
    {UNTIERED_QUICK_JIT_OFF, false, "Quick JIT is off, so methods bypass the tiers.",
     "Turn it on: remove TieredCompilationQuickJit=false from the project, and DOTNET_TC_QuickJit=0 from the "
     "environment."},
    {UNTIERED_LOOP, false, "The settings make every method with a loop bypass the tiers.",
     "Remove TieredCompilationQuickJitForLoops=false from the project, and DOTNET_TC_QuickJitForLoops=0 and "
     "DOTNET_TC_OnStackReplacement=0 from the environment."},
    {UNTIERED_COLLECTIBLE, false, "Its assembly is collectible, so it bypasses the tiers.",
     "Load the assembly into an AssemblyLoadContext that is not collectible."},
    {UNTIERED_DYNAMIC, false, "It is a dynamic method, so it bypasses the tiers.",
     "Have the generated code call the target on its own sealed class, or move the loop into an ordinary "
     "method."},
    {UNTIERED_ATTRIBUTE, true, "It is marked with AggressiveOptimization, so it bypasses the tiers.",
     "Remove AggressiveOptimization."},
    {UNTIERED_NATIVE_CALLERS, true, "It is marked with UnmanagedCallersOnly, so it bypasses the tiers.",
     "Move its work into an ordinary method, marked with NoInlining, and call that."},
    {UNTIERED_STACKALLOC, true, "It has both stackalloc and a loop, so it bypasses the tiers.",
     "Move the loop into a method of its own, away from the stackalloc, and pass it the span."},
    {UNTIERED_LOOP_IN_HANDLER, true, "It has a loop in a catch or a finally, so it bypasses the tiers.",
     "Move the loop out of that handler, into a method of its own."},
    {UNTIERED_TAIL_CALL, true, "It has an explicit tail call, so it bypasses the tiers.",
     "Drop the tail prefix, as F# does with --tailcalls-, or move the hot calls into a method without one."},
};

static const struct way repeatable = {0, false, "--repeatable turned tiered compilation off.",
                                      "Run without --repeatable, as the program does in production."};
static const struct way profiles_off = {0, false, "Tiered PGO is off.",
                                        "Turn it on: remove DOTNET_TieredPGO=0 from the environment."};

static void add_way(struct examination *exam, struct finding *finding, const struct way *way)
{
    finding->evidence = strings_format(exam->texts, "%s%s ", finding->evidence, way->evidence);
    finding->cure =
        finding->cure ? strings_format(exam->texts, "%s %s", finding->cure, way->cure) : way->cure;
}

/* Every cause must go. Returns whether any is in the method itself. */
static bool add_ways(struct examination *exam, struct finding *finding, uint32_t causes)
{
    const char *mode = inlay_node_value(exam->table, INLAY_SCRIPT, KEY_MODE);
    bool is_in_method = false;
    if (causes & UNTIERED_TIERING_OFF && mode && strcmp(mode, MODE_REPEATABLE) == 0) {
        add_way(exam, finding, &repeatable);
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        if (causes & ways[i].cause) {
            add_way(exam, finding, &ways[i]);
            is_in_method |= ways[i].is_in_method;
        }
    }
    if (run_has_setting(exam, "TieredPGO=0"))
        add_way(exam, finding, &profiles_off);
    return is_in_method;
}

static void examine_call(struct examination *exam, struct hot_call *hot)
{
    uint32_t causes = fact_untiered_causes(exam->table, hot->root);
    struct finding finding = {.node = hot->call, .evidence = "", .share = hot->samples, .gain = hot->saving};
    bool is_in_method = add_ways(exam, &finding, causes);
    if (!finding.cure || (is_in_method && !run_is_users(&exam->run, hot->root)) ||
        (causes & UNTIERED_DYNAMIC && !(hot->target && run_is_users(&exam->run, hot->target))))
        return;
    hot->is_explained = true;
    finding.title = strings_format(exam->texts, "%s has no profile, so its indirect calls are not guessed",
                                   brief_method(exam, hot->root));
    finding.evidence = strings_format(exam->texts, "%s%s remains an indirect call", finding.evidence,
                                      declared_callee(exam, hot));
    if (hot->target)
        finding.evidence =
            strings_format(exam->texts, "%s, and %.0f%% of its targets' time is in %s", finding.evidence,
                           PERCENT * hot->target_part, brief_method(exam, hot->target));
    finding.evidence = strings_format(exam->texts, "%s.", finding.evidence);
    finding.is_gain_known = hot->in_stubs * 2 > hot->saving;
    examination_report(exam, is_in_method ? subject_method(exam, hot->root) : causes, finding);
}

void diagnose_no_profile(struct examination *exam)
{
    for (struct hot_call *hot = exam->calls; hot < exam->calls + exam->call_count; hot++)
        if (is_open_indirect_call(hot) && !hot->is_missed_guess && hot->target_part >= least_part_of_target)
            examine_call(exam, hot);
}
