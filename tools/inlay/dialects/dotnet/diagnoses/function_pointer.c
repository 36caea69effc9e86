/* A small static method that is reached by a call which the JIT does not report, as through a pointer. */
#include "dialects/dotnet/diagnoses/diagnoses.h"
#include "model/sampled_lists.h"
#include "model/tree.h"

static void examine_target(struct examination *exam, inlay_node holder, const struct unlisted_target *reached)
{
    inlay_node target = run_root_named(&exam->run, reached->name);
    if (!target_would_be_inlined(exam, target) || !(fact_modifiers(exam->table, target) & MODIFIER_STATIC) ||
        !run_is_users(&exam->run, holder) || !run_is_users(&exam->run, target))
        return;
    const char *name = brief_method(exam, target);
    struct finding finding = {
        .node = holder,
        .place = source_of_definition(exam->table, holder),
        .title = strings_format(exam->texts, "%s is called through an address, so it is not inlined", name),
        .evidence = strings_format(exam->texts,
                                   "The stacks show that %s calls it, but the JIT reports no such call. That "
                                   "is so for a function pointer.",
                                   brief_method(exam, holder)),
        .cure = "Call the method by name, or pass the operation as a generic struct that implements an "
                "interface.",
        .share = reached->samples,
        .gain = run_saving(&exam->run, target, reached->samples, 0),
    };
    if (reached->line)
        finding.place.line = reached->line;
    examination_report(exam, key_with(subject_method(exam, holder), reached->offset), finding);
}

void diagnose_function_pointer(struct examination *exam)
{
    for (size_t i = 0; i < exam->root_count; i++) {
        LOCAL_STRINGS(strings);
        inlay_node root = exam->roots[i];
        for (inlay_node node = root; node; node = tree_next(exam->table, root, node, NULL)) {
            const char *list = fact_text(exam->table, node, FACT_UNLISTED_CALLS);
            for (struct unlisted_target reached; unlisted_targets_take(strings, &list, &reached);)
                examine_target(exam, node, &reached);
        }
    }
}
