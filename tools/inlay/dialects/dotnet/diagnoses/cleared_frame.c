/* A root that clears a large frame at every call, for the locals of an inline that seldom runs. */
#include <inttypes.h>

#include "dialects/dotnet/diagnoses/diagnoses.h"
#include "model/compilations.h"
#include "model/tree.h"

/* An inline is cold if it has less than this part of its root's time. */
static const double cold_part = 0.02;

static bool is_cold(struct examination *exam, inlay_node root, inlay_node inlined)
{
    return run_number(&exam->run, inlined, FACT_TOTAL_SAMPLES) <=
           cold_part * (double)compilation_samples(exam->table, root);
}

/* The outermost cold inline that the node is in, or INLAY_NONE. */
static inlay_node cold_inline_around(struct examination *exam, inlay_node root, inlay_node node)
{
    inlay_node cold = INLAY_NONE;
    for (; node != root && is_cold(exam, root, node); node = inlay_node_parent(exam->table, node))
        cold = node;
    return cold;
}

struct suspect {
    inlay_node inlined;
    uint64_t bytes; /* of the structs that it and its own inlines declare */
};

/* The walk is depth first, so all of a cold inline's nodes come together. */
static struct suspect largest_suspect(struct examination *exam, inlay_node root)
{
    struct suspect largest = {0}, current = {0};
    for (inlay_node node = root; (node = tree_next(exam->table, root, node, NULL));) {
        uint32_t bytes = run_number(&exam->run, node, FACT_STRUCT_BYTES);
        inlay_node cold = bytes ? cold_inline_around(exam, root, node) : INLAY_NONE;
        if (!cold)
            continue;
        current = (struct suspect){cold, bytes + (cold == current.inlined ? current.bytes : 0)};
        largest = current.bytes > largest.bytes ? current : largest;
    }
    return largest;
}

static void examine_root(struct examination *exam, inlay_node root)
{
    uint32_t zeroed = run_number(&exam->run, root, FACT_ZEROED_SIZE);
    const struct code_costs *costs = zeroed ? run_code_costs(&exam->run, root) : NULL;
    if (!costs || costs->clearing_frame == 0)
        return;
    struct suspect suspect = largest_suspect(exam, root);
    if (!suspect.inlined)
        return;
    const char *name = brief_method(exam, suspect.inlined);
    struct finding finding = {
        .node = suspect.inlined,
        .title = strings_format(exam->texts, "Inlining %s makes %s clear a large frame at every call", name,
                                brief_method(exam, root)),
        .evidence = strings_format(exam->texts,
                                   "The prolog sets %" PRIu32 " bytes to zero. %s seldom or never runs, and "
                                   "brings %" PRIu64 " bytes of structs.",
                                   zeroed, name, suspect.bytes),
        .cure = cure_by_veto(exam, suspect.inlined),
        .share = costs->clearing_frame * (double)compilation_samples(exam->table, root),
        .is_gain_known = true,
    };
    finding.gain = suspect.bytes < zeroed ? finding.share * (double)suspect.bytes / zeroed : finding.share;
    finding_veto(exam, &finding, suspect.inlined);
    examination_report(exam, subject_method(exam, suspect.inlined), finding);
}

void diagnose_cleared_frame(struct examination *exam)
{
    for (size_t i = 0; i < exam->root_count; i++)
        examine_root(exam, exam->roots[i]);
}
