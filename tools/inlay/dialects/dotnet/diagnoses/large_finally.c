/*
 * An inline that makes a finally too large. The JIT copies a small finally into the ordinary path. A large
 * one is called as a subroutine, so the locals that live across it stay in the frame, even in a hot loop.
 */
#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "dialects/dotnet/diagnoses/diagnoses.h"
#include "model/compilations.h"

/* A loop that waits for its own stores usually takes twice as long or more. */
static const double likely_saving = 0.5;

/* Less code than this does not stop a finally from being copied. */
enum { LEAST_INLINED_BYTES = 96 };

static uint64_t key_of_text(const char *text)
{
    return text ? key_of_bytes(text, strlen(text)) : 0;
}

/* The name of the inline directly in the compiled method that a range of code belongs to, or NULL. */
static const char *outermost_inline(const struct time_tree *tree, uint32_t node)
{
    uint32_t below = TIME_TOP;
    for (; node != TIME_TOP && tree->nodes[node].parent != TIME_TOP; node = tree->nodes[node].parent)
        below = node;
    const struct time_frame *frame = below == TIME_TOP ? NULL : &tree->frames[tree->nodes[below].frame];
    return frame && frame->role == FRAME_INLINE ? frame->name : NULL;
}

/* The key of the name of the inline with the most code from an offset on, and in `index` its bytes. */
static struct keyed largest_inline_from(const struct time_tree *tree, const struct time_code *code,
                                        uint32_t offset)
{
    struct keyed *pieces = memory_zeroed(code->range_count, sizeof *pieces), largest = {0}, sum = {0};
    size_t count = 0;
    for (uint32_t i = 0; i < code->range_count; i++) {
        const struct code_range *range = &code->ranges[i];
        const char *name = range->offset >= offset ? outermost_inline(tree, range->node) : NULL;
        uint32_t end = i + 1 < code->range_count ? range[1].offset : code->size;
        if (name)
            pieces[count++] = (struct keyed){key_of_text(name), end - range->offset};
    }
    keyed_sort(pieces, count);
    for (size_t i = 0; i < count; i++) {
        sum = (struct keyed){pieces[i].key, pieces[i].index + (sum.key == pieces[i].key ? sum.index : 0)};
        largest = sum.index > largest.index ? sum : largest;
    }
    free(pieces);
    return largest;
}

/* A handler follows the code that it protects, so of several such inlines it has the last. */
static inlay_node last_inline_named(const inlay_table *table, inlay_node root, uint64_t name)
{
    inlay_node last = INLAY_NONE;
    for (inlay_node call = inlay_node_child(table, root); call; call = inlay_node_next(table, call)) {
        inlay_entry entry = inlay_node_entry(table, call);
        if (!(entry.flags & INLAY_FAILED) && key_of_text(entry.name) == name)
            last = call;
    }
    return last;
}

static void examine_root(struct examination *exam, inlay_node root)
{
    const struct code_costs *costs = run_code_costs(&exam->run, root);
    if (!costs || !costs->subroutine || costs->in_spilled_loops == 0)
        return;
    struct keyed largest =
        largest_inline_from(&exam->run.tree, run_code(&exam->run, root), costs->subroutine);
    inlay_node inlined = last_inline_named(exam->table, root, largest.key);
    if (largest.index < LEAST_INLINED_BYTES || !inlined)
        return;
    struct finding finding = {
        .node = inlined,
        .title = strings_format(exam->texts, "Inlining %s into a finally slows a loop in %s",
                                brief_method(exam, inlined), brief_method(exam, root)),
        .evidence = strings_format(
            exam->texts,
            "It adds %" PRIu32
            " bytes of code, and the finally is called as a subroutine. The loop%s keeps a "
            "variable in the stack frame, and loads and stores it on every pass.",
            largest.index,
            costs->spilled_line ? strings_format(exam->texts, " at line %" PRIu32, costs->spilled_line) : ""),
        .cure = cure_by_veto(exam, inlined),
        .share = costs->in_spilled_loops * (double)compilation_samples(exam->table, root),
    };
    finding.gain = finding.share * likely_saving;
    finding_veto(exam, &finding, inlined);
    examination_report(exam, subject_method(exam, root), finding);
}

void diagnose_large_finally(struct examination *exam)
{
    for (size_t i = 0; i < exam->root_count; i++)
        examine_root(exam, exam->roots[i]);
}
