/* Generic code that is shared among classes, and so must look up at run time what a struct would fix. */
#include <string.h>

#include "dialects/dotnet/diagnoses/calls.h"
#include "dialects/dotnet/diagnoses/diagnoses.h"
#include "model/tree.h"

static const char use_a_struct[] =
    "Make each type argument a struct, for example one that only wraps the reference. The JIT then compiles "
    "a copy of the method for it, with direct calls.";

/* A call may need a lookup and still be refused for something else, such as its size. */
static bool is_refused_for_lookup(struct examination *exam, const struct hot_call *hot)
{
    if (hot->cause.reason && strcmp(hot->cause.reason, "runtime dictionary lookup") == 0)
        return true;
    uint32_t modifiers = fact_modifiers(exam->table, hot->call);
    /* An ordinary call of a generic interface looks up its stub too, but its receiver is still unknown. */
    return hot->cause.kind == REASON_INDIRECT && fact_holds(exam->table, hot->call, FACT_RUNTIME_LOOKUP) &&
           (modifiers & (MODIFIER_STATIC | MODIFIER_IN_STRUCT) ||
            (hot->target && fact_modifiers(exam->table, hot->target) & MODIFIER_IN_STRUCT));
}

static struct finding finding_at(struct examination *exam, inlay_node node, inlay_node shared)
{
    return (struct finding){
        .node = node,
        .title = strings_format(exam->texts, "%s is shared generic code, and looks things up at run time",
                                brief_method(exam, shared)),
        .cure = use_a_struct,
    };
}

static void examine_call(struct examination *exam, struct hot_call *hot)
{
    if (hot->is_explained || hot->is_missed_guess || !is_refused_for_lookup(exam, hot))
        return;
    hot->is_explained = true;
    /* Whoever wrote the target also chose the type arguments. */
    if (!is_users_site(exam, hot->call) && !(hot->target && run_is_users(&exam->run, hot->target)))
        return;
    inlay_node parent = inlay_node_parent(exam->table, hot->call);
    inlay_node shared = node_is_shared_code(exam->table, parent) ? parent : hot->call;
    struct finding finding = finding_at(exam, hot->call, shared);
    finding.evidence = strings_format(
        exam->texts,
        "A type argument is a class, so one copy of the code serves every class (__Canon). It needs a lookup "
        "to call %s, which therefore is not inlined.",
        brief_method(exam, hot->target ? hot->target : hot->call));
    finding.share = hot->samples;
    finding.gain = hot->saving;
    examination_report(exam, subject_method(exam, shared), finding);
}

static void examine_helpers(struct examination *exam, inlay_node holder)
{
    double samples = samples_in_helpers(exam, holder, "*_RUNTIMEHANDLE_*") +
                     samples_in_helpers(exam, holder, "*STATIC_BASE*");
    if (samples == 0 || !node_is_shared_code(exam->table, holder) || !run_is_users(&exam->run, holder))
        return;
    struct finding finding = finding_at(exam, holder, holder);
    finding.evidence = "A type argument is a class, so one copy of the code serves every class (__Canon). It "
                       "calls the runtime to find a type or its static fields.";
    finding.place = source_of_definition(exam->table, holder);
    finding.share = finding.gain = samples;
    finding.is_gain_known = true;
    examination_report(exam, subject_method(exam, holder), finding);
}

void diagnose_shared_generic(struct examination *exam)
{
    for (size_t i = 0; i < exam->call_count; i++)
        examine_call(exam, &exam->calls[i]);
    for (size_t i = 0; i < exam->root_count; i++)
        for (inlay_node node = exam->roots[i]; node;
             node = tree_next(exam->table, exam->roots[i], node, NULL))
            examine_helpers(exam, node);
}
