/* A hot method that the JIT will never optimise, however long the program runs. */
#include <string.h>

#include "dialects/dotnet/diagnoses/diagnoses.h"
#include "model/compilations.h"

/* Optimised code usually takes less than half as long. */
static const double likely_saving = 0.5;

/* Tier 0 is not optimised either, but that passes. A static constructor runs only once. */
static bool stays_unoptimised(struct examination *exam, inlay_node root)
{
    inlay_entry entry = inlay_node_entry(exam->table, root);
    return compilation_is_too_large(exam->table, root) ||
           (fact_holds(exam->table, root, FACT_NOT_OPTIMISED) && !(entry.variant & INLAY_VARIANT_TIER0) &&
            !(entry.name && strstr(entry.name, ":.cctor")));
}

/* Returns the subject of the finding, which gets no cure if the recording does not show the cause. */
static uint64_t describe(struct examination *exam, struct finding *finding)
{
    inlay_node root = finding->node;
    const char *name = brief_method(exam, root), *excess = fact_text(exam->table, root, FACT_TOO_LARGE);
    uint32_t modifiers = fact_modifiers(exam->table, root);
    if (modifiers & MODIFIER_NO_OPTIMIZATION) {
        finding->title = strings_format(exam->texts, "%s is never optimised", name);
        finding->evidence = "It is marked with MethodImplOptions.NoOptimization.";
        finding->cure = "Remove that attribute, unless the method must do its work exactly as written.";
    } else if (compilation_is_too_large(exam->table, root)) {
        finding->title = strings_format(exam->texts, "%s is too large for the JIT ever to optimise", name);
        finding->evidence = strings_format(
            exam->texts, "The JIT was asked to optimise it, and declined%s%s. So nothing is inlined into it.",
            excess ? ": it has " : "", excess ? excess : "");
        finding->cure = "Split it into several methods, each well within the limit.";
    } else if (modifiers) {
        const char *assembly = node_assembly(exam->table, root);
        finding->title = strings_format(exam->texts, "%s is compiled without optimisation", name);
        finding->evidence = "It is not marked with NoOptimization, and is not too large. That leaves a debug "
                            "build, a debugger, or a setting of the JIT.";
        finding->cure = "Build its assembly with '-c Release', and run without a debugger and without "
                        "DOTNET_JITMinOpts.";
        if (assembly)
            return key_of_bytes(assembly, strlen(assembly));
    }
    return subject_method(exam, root);
}

/* `roots` are the compilations of one method. The time in its earlier tiers would have been saved too. */
static void examine_method(struct examination *exam, const struct keyed *roots, size_t count)
{
    struct finding finding = {0};
    for (size_t i = 0; i < count; i++) {
        inlay_node root = roots[i].index;
        finding.share += (double)compilation_samples(exam->table, root);
        /* The runtime may keep the instrumented code, which spends most of its time on counting. */
        if (inlay_node_entry(exam->table, root).variant & INLAY_VARIANT_INSTRUMENTED)
            finding.share += run_number(&exam->run, root, FACT_HELPER_SAMPLES);
        if (!finding.node && stays_unoptimised(exam, root) && examination_has_chosen(exam, root))
            finding.node = root;
    }
    if (!finding.node || finding.share == 0 || !run_is_users(&exam->run, finding.node))
        return;
    finding.gain = finding.share * likely_saving;
    uint64_t subject = describe(exam, &finding);
    if (finding.cure)
        examination_report(exam, subject, finding);
}

void diagnose_unoptimised(struct examination *exam)
{
    const struct keyed *roots = exam->run.roots_by_method;
    for (size_t at = 0, length = 0; at < exam->run.root_count; at += length) {
        length = roots[at].key ? keyed_run(roots + at, exam->run.root_count - at) : 1;
        examine_method(exam, roots + at, length);
    }
    for (struct hot_call *hot = exam->calls; hot < exam->calls + exam->call_count; hot++) {
        inlay_node callee = run_root_of(&exam->run, hot->call);
        hot->is_explained |= hot->target == hot->call && callee && stays_unoptimised(exam, callee);
    }
}
