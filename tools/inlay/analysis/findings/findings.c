#include "analysis/findings/findings.h"

#include <math.h>
#include <string.h>

#include "analysis/findings/general.h"
#include "base/memory.h"
#include "model/compilations.h"
#include "model/rules/rules.h"
#include "model/sampled_lists.h"

/* These follow the dialect's, which know more particular causes. */
static const struct diagnosis general_diagnoses[] = {
    {"compile_time", diagnose_compile_time},
    {"budget", diagnose_budget},
    {"refused_call", diagnose_refused_call},
    {0},
};

enum { DOUBT_IN_DEVIATIONS = 2 };

/* A smaller gain than this is not worth even a search's time. */
static const double least_gain = 0.001;

/* ---- What the diagnoses are given ---- */

/* Returns whether any sample has named it. */
static bool find_target(struct examination *exam, struct hot_call *hot, double in_callees)
{
    LOCAL_STRINGS(strings);
    const char *targets = fact_text(exam->table, hot->call, FACT_SAMPLED_TARGETS);
    struct timed_target hottest;
    hot->target_part = 1;
    /* Targets are listed only if they are not the callee that the call names. */
    if (hot->cause.kind != REASON_INDIRECT || (!targets && in_callees > 0)) {
        hot->target = hot->call;
        return true;
    }
    if (!timed_targets_take(strings, &targets, &hottest))
        return false;
    hot->target = run_root_named(&exam->run, hottest.name);
    hot->target_part = hottest.part;
    return true;
}

/* A guess that was refused makes two calls, and its return samples cannot be given to the one that remains.
 */
static double samples_returning(struct examination *exam, const struct refused_site *site)
{
    bool is_other_call =
        site->missed_target && inlay_node_entry(exam->table, site->call).flags & INLAY_FAILED;
    return is_other_call ? 0 : run_number(&exam->run, site->call, FACT_RETURN_SAMPLES);
}

static struct hot_call hot_call_at(struct examination *exam, const struct refused_site *site)
{
    const struct reason_table *reasons = exam->dialect->reasons();
    struct hot_call hot = {
        .call = site->call,
        .root = site->root,
        .is_missed_guess = site->missed_target != NULL,
        .cause = site->missed_target ? cause_of_missed_guess(exam->table, reasons, site->call)
                                     : cause_of(exam->script, reasons, site->call),
        .in_stubs = run_number(&exam->run, site->call, FACT_STUB_SAMPLES),
    };
    /* A guess has the stubs of the call that remains beside it, but not among its missed samples. */
    double in_callees = fmax(0, (double)site->samples - (hot.is_missed_guess ? 0 : hot.in_stubs));
    double returning = samples_returning(exam, site);
    hot.samples = in_callees + hot.in_stubs + returning;
    if (!find_target(exam, &hot, in_callees)) {
        hot.saving = hot.in_stubs + returning;
        return hot;
    }
    hot.saving = hot.in_stubs;
    if ((hot.target == hot.call || target_would_be_inlined(exam, hot.target)) &&
        !fact_holds(exam->table, hot.call, FACT_LONG_RUNNING))
        hot.saving += run_saving(&exam->run, hot.target, in_callees, returning);
    hot.saving *= hot.target_part;
    return hot;
}

/* A generic virtual call may spend all its time in the helper that finds its target. */
static bool has_time(struct examination *exam, const struct refused_site *site)
{
    return site->samples || samples_returning(exam, site) > 0 ||
           (fact_modifiers(exam->table, site->call) & MODIFIER_GENERIC &&
            run_number(&exam->run, inlay_node_parent(exam->table, site->call), FACT_HELPER_SAMPLES));
}

static void list_calls(struct examination *exam)
{
    struct refusal_list refusals = refusals_find(exam->script, exam->dialect->reasons(), exam->chosen);
    size_t capacity = 0;
    /* Diagnoses step through it by pointer, which must not be NULL even if it is empty. */
    exam->calls = memory_grow(NULL, 0, &capacity, sizeof *exam->calls);
    for (size_t i = 0; i < refusals.count; i++) {
        const struct refusal *it = &refusals.items[i];
        for (const struct refused_site *site = it->sites; site < it->sites + it->site_count; site++) {
            if (!has_time(exam, site))
                continue;
            exam->calls = memory_grow(exam->calls, exam->call_count, &capacity, sizeof *exam->calls);
            exam->calls[exam->call_count++] = hot_call_at(exam, site);
        }
    }
    refusals_free(&refusals);
}

/* A loop that was replaced on the stack stays in that code, however the method is compiled later. */
static void list_roots(struct examination *exam)
{
    const inlay_table *table = exam->table;
    bool *is_final = compilations_final(table);
    exam->roots = memory_zeroed(exam->run.root_count, sizeof *exam->roots);
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root))
        if ((is_final[root] || inlay_node_entry(table, root).variant & INLAY_VARIANT_OSR) &&
            examination_has_chosen(exam, root) &&
            (compilation_samples(table, root) || run_number(&exam->run, root, FACT_TOTAL_SAMPLES)))
            exam->roots[exam->root_count++] = root;
    free(is_final);
}

static void run_diagnoses(struct examination *exam, const struct diagnosis *list)
{
    for (; list && list->kind; list++) {
        exam->kind = list->kind;
        list->examine(exam);
    }
}

/* ---- Ranking ---- */

static struct finding add_up(const struct examination *exam, const struct keyed *alike, size_t count)
{
    const struct finding *largest = &exam->found[alike->index];
    double share = 0, gain = 0;
    for (size_t i = 0; i < count; i++) {
        const struct finding *finding = &exam->found[alike[i].index];
        share += finding->share;
        gain += finding->gain;
        largest = finding->gain > largest->gain ? finding : largest;
    }
    struct finding sum = *largest;
    sum.share = fmin(share / exam->run.samples, 1);
    sum.gain = fmin(gain / exam->run.samples, sum.share);
    /* A count of samples may be off by about its root, so a few samples prove nothing. */
    double doubt = sum.is_timed_exactly || share <= 0 ? 0 : DOUBT_IN_DEVIATIONS / sqrt(share);
    sum.is_worthwhile = sum.gain * (1 - doubt) >= WORTHWHILE_GAIN;
    return sum;
}

static int best_first(const void *a, const void *b)
{
    const struct finding *first = a, *second = b;
    int order = compare_numbers(second->is_worthwhile, first->is_worthwhile);
    order = order ? order : (second->gain > first->gain) - (second->gain < first->gain);
    return order ? order : compare_numbers(first->node, second->node);
}

static void rank(struct examination *exam, struct findings *findings)
{
    keyed_sort(exam->subjects, exam->count);
    findings->items = memory_zeroed(exam->count, sizeof *findings->items);
    for (size_t at = 0, length = 0; at < exam->count; at += length) {
        length = keyed_run(exam->subjects + at, exam->count - at);
        struct finding sum = add_up(exam, exam->subjects + at, length);
        if (sum.gain >= least_gain)
            findings->items[findings->count++] = sum;
        findings->worthwhile += sum.is_worthwhile;
    }
    qsort(findings->items, findings->count, sizeof *findings->items, best_first);
}

struct findings findings_find(struct method_index *script, const bool *chosen)
{
    struct findings findings = {0};
    if (compilation_samples(script->table, INLAY_SCRIPT) == 0)
        return findings;
    struct examination exam = {
        .table = script->table,
        .script = script,
        .dialect = dialect_of(script->table),
        .run = sampled_run_open(script),
        .rules = {.patterns = {.script = script}},
        .texts = &findings.texts,
        .chosen = chosen,
    };
    list_calls(&exam);
    list_roots(&exam);
    run_diagnoses(&exam, exam.dialect->diagnoses ? exam.dialect->diagnoses() : NULL);
    run_diagnoses(&exam, general_diagnoses);
    rank(&exam, &findings);
    free(exam.found);
    free(exam.subjects);
    free(exam.calls);
    free(exam.roots);
    rule_maker_free(&exam.rules);
    sampled_run_close(&exam.run);
    return findings;
}

void findings_free(struct findings *findings)
{
    free(findings->items);
    strings_free(&findings->texts);
}

bool findings_have_one_cure(const struct finding *one, const struct finding *other)
{
    if (one->rule_count != other->rule_count)
        return false;
    for (size_t i = 0; i < one->rule_count; i++)
        if (!rules_are_equal(&one->rules[i], &other->rules[i]))
            return false;
    return one->rule_count || strcmp(one->title, other->title) == 0;
}

struct findings findings_distinct(const struct findings *lists, size_t count, size_t top)
{
    struct findings all = {0};
    size_t capacity = 0, most = 0;
    for (size_t i = 0; i < count; i++)
        most = lists[i].worthwhile > most ? lists[i].worthwhile : most;
    for (size_t rank = 0; rank < most && rank < top; rank++) {
        for (const struct findings *list = lists; list < lists + count; list++) {
            if (rank >= list->worthwhile)
                continue;
            size_t same = count > 1 ? 0 : all.count;
            while (same < all.count && !findings_have_one_cure(&all.items[same], &list->items[rank]))
                same++;
            if (same < all.count)
                continue;
            all.items = memory_grow(all.items, all.count, &capacity, sizeof *all.items);
            all.items[all.count++] = list->items[rank];
        }
    }
    all.worthwhile = all.count;
    return all;
}
