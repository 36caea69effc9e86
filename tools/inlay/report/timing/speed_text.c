#include "report/timing/speed_text.h"

#include <inttypes.h>
#include <math.h>

#include "base/message.h"
#include "dialects/dialect.h"
#include "model/names/exact_patterns.h"
#include "model/names/names.h"
#include "model/rules/rules.h"
#include "report/call_path.h"
#include "report/diff/words.h"
#include "report/timing/allocation_text.h"
#include "report/timing/case_speeds.h"
#include "report/timing/listing_diff.h"

enum { SHOWN_CALLEES = 8 };

static const char *const output_words[] = {
    [OUTPUT_UNCHECKED] = "unchecked", [OUTPUT_SAME] = "same", [OUTPUT_DIFFERS] = "differs"};

void speed_show_progress(const struct speedup *so_far)
{
    LOCAL_STRINGS(strings);
    progress_say("%s: %s (%s)", counted(strings, so_far->pairs, "pair"), speed_label(strings, so_far->ratio),
                 interval_label(strings, so_far));
}

/* ---- Changes ---- */

static void print_cause(FILE *out, const struct difference *difference, const struct callee_change *cause)
{
    LOCAL_STRINGS(strings);
    const char *limit = limit_change_label(strings, difference, cause),
               *edit = callee_edit_label(strings, difference, cause);
    fprintf(out, "    %s%s%s\n", reason_change_label(strings, difference, cause),
            advice_suffix(strings, limit), advice_suffix(strings, edit));
}

static void print_callee(FILE *out, struct difference *difference, const struct changed_callee *callee)
{
    LOCAL_STRINGS(strings);
    struct alignment *scripts = &difference->scripts;
    inlay_entry method = alignment_describe(scripts, callee->row);
    fprintf(out, "  %s %s\n",
            callee->is_inlined ? "now inlined:" : "no longer inlined:", method_label(strings, &method));
    uint32_t root = callee->row;
    while (scripts->rows[root].depth > 0)
        root = scripts->rows[root].parent;
    fprintf(out, "    %s%s in %s\n", counted(strings, callee->calls, "call"),
            callee->calls > 1 ? ", the first" : "", row_label(strings, scripts, root));
    if (callee->cause)
        print_cause(out, difference, callee->cause);
}

void speed_print_change_totals(FILE *out, const struct changes *changes)
{
    LOCAL_STRINGS(strings);
    fprintf(out, "%s changed in %s", counted(strings, changes->calls, "decision"),
            counted(strings, changes->method_count, "method"));
    if (changes->size[OLD])
        fprintf(out, "; code size %" PRId64 " -> %" PRId64 " bytes (%+" PRId64 ")", changes->size[OLD],
                changes->size[NEW], changes->size[NEW] - changes->size[OLD]);
    fputc('\n', out);
}

static const char *compiler_of(const struct difference *difference)
{
    return dialect_of(alignment_table(&difference->scripts, NEW))->nouns.compiler;
}

static void print_decisions(FILE *out, struct changes *changes)
{
    LOCAL_STRINGS(strings);
    speed_print_change_totals(out, changes);
    for (size_t i = 0; i < changes->callee_count && i < SHOWN_CALLEES; i++)
        print_callee(out, &changes->difference, &changes->callees[i]);
    if (changes->callee_count > SHOWN_CALLEES)
        fprintf(out, "  and %s, which --json lists\n",
                counted(strings, changes->callee_count - SHOWN_CALLEES, "other callee"));
    if (changes->lists_uncompared)
        fprintf(out, "Only the run with the change reached these calls, so the %s may decide some alike.\n",
                compiler_of(&changes->difference));
    else if (changes->uncompared)
        fprintf(out, "%s may have changed too, in code that only the run with the change compiled.\n",
                counted(strings, changes->uncompared, "other decision"));
}

/* A force directly in a root is exempt from the budget, so the cure is to make the caller a root. */
static void print_cure_for_budget(FILE *out, struct alignment *scripts, uint32_t row)
{
    LOCAL_STRINGS(strings);
    if (scripts->rows[row].depth <= 1)
        return;
    struct pattern_maker patterns = {.script = &scripts->scripts.side[NEW]};
    inlay_node parent = scripts->rows[scripts->rows[row].parent].pair.node[NEW];
    const char *caller = exact_pattern(&patterns, parent, SCOPE_SOURCE, WITH_NAMESPACE).text;
    if (caller)
        fprintf(out, "  to give its caller a budget of its own, add: %s\n",
                rule_label(strings, &(inlay_rule){.callee = caller, .verdict = INLAY_NOINLINE}));
    pattern_maker_free(&patterns);
}

static void print_refused(FILE *out, struct difference *difference, const struct refused_force *force)
{
    LOCAL_STRINGS(strings);
    const char *cause = difference_cause(difference, force->row, NEW);
    fprintf(out, "The %s refused the force at a hot site, which is unchanged and has %.0f%% of the time:\n",
            compiler_of(difference), 100 * force->share);
    fprintf(out, "  %s\n", row_path_label(strings, &difference->scripts, force->row));
    fprintf(out, "  reason: %s\n", escaped(strings, cause));
    const struct dialect *dialect = dialect_of(alignment_table(&difference->scripts, NEW));
    const struct reason *reason = reason_find(dialect->reasons(), cause);
    if (reason && reason->kind == REASON_BUDGET)
        print_cure_for_budget(out, &difference->scripts, force->row);
}

static void print_between_programs(FILE *out, struct changes *changes)
{
    LOCAL_STRINGS(strings);
    const struct difference *difference = &changes->difference;
    const inlay_table *new = alignment_table(&difference->scripts, NEW);
    if (changes->calls)
        print_decisions(out, changes);
    else if (difference->compared)
        fprintf(out, "No inline differs in the %s that both commands optimised.\n",
                counted(strings, difference->compared, "method"));
    else
        fputs("No inlines could be compared, since no method was optimised by both commands.\n", out);
    if (difference_changes_release(difference))
        fprintf(out, "The version differs, which can change any decision: %s -> %s\n",
                escaped(strings, difference_release(strings, difference, OLD)),
                escaped(strings, difference_release(strings, difference, NEW)));
    if (changes->calls && dialect_of(new)->has_tiers && !script_is_repeatable(new))
        fputs("Some of these may be chance, since two runs of a tiered program differ a little.\n", out);
}

void speed_print_changes(FILE *out, struct experiment *experiment)
{
    if (experiment->has_two_programs) {
        print_between_programs(out, &experiment->changes);
        return;
    }
    struct changes *changes = &experiment->changes;
    const struct refused_forces *refused = &experiment->refused;
    if (changes->calls)
        print_decisions(out, changes);
    for (size_t i = 0; i < refused->count; i++)
        print_refused(out, &changes->difference, &refused->items[i]);
    if (!changes->calls)
        fputs("No decision changed, so there is nothing to time.\n", out);
    else if (refused->leave_nothing_to_time)
        fputs("Only cold sites changed, so a time would say nothing of this inline.\n", out);
}

void speed_print_listings(FILE *out, struct experiment *experiment)
{
    LOCAL_STRINGS(strings);
    struct changes *changes = &experiment->changes;
    for (size_t i = 0; i < experiment->listing_count; i++) {
        char *const *listings = experiment->listings[i];
        const char *name = row_label(strings, &changes->difference.scripts, changes->methods[i].row);
        if (!listings[OLD] || !listings[NEW]) {
            fprintf(out, "\n%s has no listing, because the run %s the change did not compile it this time\n",
                    name, listings[OLD] ? "with" : "without");
            continue;
        }
        const char *before = experiment->has_two_programs ? "in the old command"
                                                          : strings_format(strings, "as the %s chooses",
                                                                           compiler_of(&changes->difference));
        fprintf(out, "\n--- %s, %s\n+++ %s, with the change\n", name, before, name);
        listing_diff_print(out, listings[OLD], listings[NEW]);
    }
    if (experiment->listing_count && changes->method_count > experiment->listing_count)
        fprintf(out, "\nThe code of %s, whose size changed less, is not shown.\n",
                counted(strings, changes->method_count - experiment->listing_count, "other method"));
}

void speed_json_changes(struct json *json, struct experiment *experiment)
{
    struct changes *changes = &experiment->changes;
    struct alignment *scripts = &changes->difference.scripts;
    json_integer(json, "changed", (int64_t)changes->calls);
    json_integer(json, "uncompared", (int64_t)changes->uncompared);
    json_integer(json, "methods", (int64_t)changes->method_count);
    json_integer(json, "size_before", changes->size[OLD]);
    json_integer(json, "size_after", changes->size[NEW]);
    json_begin_array(json, "callees");
    for (size_t i = 0; i < changes->callee_count; i++) {
        json_begin_object(json, NULL);
        json_text(json, "name", alignment_describe(scripts, changes->callees[i].row).name);
        json_bool(json, "inlined", changes->callees[i].is_inlined);
        json_integer(json, "calls", changes->callees[i].calls);
        json_end_object(json);
    }
    json_end_array(json);
    json_begin_array(json, "refused");
    for (size_t i = 0; i < experiment->refused.count; i++) {
        const struct refused_force *force = &experiment->refused.items[i];
        json_begin_object(json, NULL);
        json_text(json, "name", alignment_describe(scripts, force->row).name);
        json_text(json, "root", alignment_describe(scripts, force->root).name);
        json_text(json, "reason", difference_cause(&changes->difference, force->row, NEW));
        json_real(json, "share", force->share);
        json_end_object(json);
    }
    json_end_array(json);
}

/* ---- Times ---- */

static void print_metric(FILE *out, const struct metric *metric, const struct comparison *comparison)
{
    LOCAL_STRINGS(strings);
    const double long_number = 1e4;
    double typical[SIDES] = {comparison_typical(comparison, metric, OLD),
                             comparison_typical(comparison, metric, NEW)};
    if (metric->kind == METRIC_ALLOCATION)
        fprintf(out, "Allocated: %s -> %s a run", bytes_label(strings, typical[OLD]),
                bytes_label(strings, typical[NEW]));
    else if (metric->kind != METRIC_PRINTED)
        fprintf(out, "%s time: %.3f -> %.3f s", metric->kind == METRIC_CPU ? "CPU" : "Wall", typical[OLD],
                typical[NEW]);
    else
        fprintf(out,
                fmax(typical[OLD], typical[NEW]) < long_number ? "'%s': %.4g -> %.4g" : "'%s': %.0f -> %.0f",
                escaped(strings, metric->text), typical[OLD], typical[NEW]);
}

static void print_verdict(FILE *out, const struct comparison *comparison)
{
    LOCAL_STRINGS(strings);
    if (comparison->doubt == DOUBT_OUTPUT)
        fputs("no verdict on speed, since the output differs\n", out);
    else if (comparison->doubt == DOUBT_FIXED_TIME)
        fputs("unclear: this metric does not show the program's speed\n", out);
    else if (comparison->doubt == DOUBT_ROUNDING)
        fputs("unclear: one step of the last digit may be rounding; print more digits\n", out);
    else
        fprintf(out, "%s\n", speedup_sentence(strings, &comparison->speedup));
}

static void print_allocation_verdict(FILE *out, const struct comparison *comparison)
{
    LOCAL_STRINGS(strings);
    if (comparison->doubt == DOUBT_OUTPUT)
        fputs("no verdict on allocation, since the output differs\n", out);
    else if (comparison->doubt == DOUBT_FIXED_TIME)
        fputs("unclear: the two sides may have done different amounts of work\n", out);
    else if (comparison->doubt == DOUBT_ROUNDING)
        fprintf(out, "unclear: the runtime's count can be off by %s\n",
                bytes_label(strings, comparison->allocated[NEW].resolution));
    else
        fprintf(out, "%s\n", allocation_sentence(strings, &comparison->speedup));
}

static void print_slow_runs(FILE *out, const struct comparison *comparison)
{
    LOCAL_STRINGS(strings);
    const struct speedup *speedup = &comparison->speedup;
    for (int side = NEW; side >= OLD; side--)
        if (speedup->slow_runs[side])
            fprintf(out, "%s the change, %zu of %zu runs %s far slower than usual, by up to %.1f times.\n",
                    side == NEW ? "With" : "Without", speedup->slow_runs[side], speedup->pairs,
                    speedup->slow_runs[side] == 1 ? "was" : "were", speedup->slowest[side]);
    if (comparison_verdict(comparison) != SPEED_FASTER)
        return;
    if (speedup->mean_ratio <= 1)
        fprintf(out,
                "With those runs counted, the mean speed is %s; but at the rate of slow runs in the\nwhole "
                "search, with each rule and without, it is %s.\n",
                speed_label(strings, speedup->mean_ratio), speed_label(strings, speedup->wider_mean_ratio));
    else if (speedup->slow_runs[OLD] || speedup->slow_runs[NEW])
        fprintf(out, "With those runs counted, the mean speed is %s.\n",
                speed_label(strings, speedup->mean_ratio));
    else if (speedup_may_miss_slow_runs(speedup))
        fprintf(out, "A slowdown of one run in ten could hide in fewer than %d pairs.\n",
                PAIRS_TO_MEET_A_RARITY);
}

static void print_output(FILE *out, const struct stopwatch *stopwatch, const struct comparison *comparison)
{
    if (comparison->output == OUTPUT_SAME)
        fputs("The output is the same, apart from measurements and what varies by itself.\n", out);
    else if (comparison->output == OUTPUT_UNCHECKED && comparison->case_count)
        fputs("The output is unchecked: the harness does not show what a case computes.\n", out);
    else if (comparison->output == OUTPUT_UNCHECKED)
        fputs("The output is unchecked: no result was found that is the same in every run.\n", out);
    else if (stopwatch->rivals.baseline)
        fprintf(out, "It differs in %s of the new side, and in none of %zu of the old.\n",
                comparison->is_sporadic ? "some runs" : "every run", stopwatch->usual.runs);
    else
        fprintf(out,
                "It differs in %s with the change, and in none of %zu without. Either this is\n"
                "a %s bug, or the program inspects its own stack or depends on its own speed.\n",
                comparison->is_sporadic ? "some runs" : "every run", stopwatch->usual.runs,
                stopwatch->request.host->dialect->nouns.compiler);
    if (stopwatch->changed_measurement && comparison->output != OUTPUT_DIFFERS)
        fprintf(out, "It %s, which counts as a measurement.\n", stopwatch->changed_measurement);
}

void speed_print_figures(FILE *out, const struct stopwatch *stopwatch, const struct comparison *comparison)
{
    LOCAL_STRINGS(strings);
    if (comparison->case_count) {
        case_speeds_print(out, &stopwatch->harness, comparison);
        return;
    }
    print_metric(out, &stopwatch->metric, comparison);
    fprintf(out, "%s, over %s of runs\n", stopwatch->metric.higher_is_better ? " (higher is better)" : "",
            counted(strings, comparison->speedup.pairs, "pair"));
    if (stopwatch->metric.kind == METRIC_ALLOCATION) {
        print_allocation_verdict(out, comparison);
    } else {
        print_verdict(out, comparison);
        print_slow_runs(out, comparison);
        if (stopwatch->request.host->count_allocation)
            allocation_print_amounts(out, comparison);
    }
    allocation_print_caveats(out, comparison);
}

void speed_print_comparison(FILE *out, const struct stopwatch *stopwatch, const struct comparison *comparison)
{
    speed_print_figures(out, stopwatch, comparison);
    print_output(out, stopwatch, comparison);
    if (stopwatch->request.options.repeatable && comparison->doubt == DOUBT_NONE)
        fputs("This was measured with --repeatable; the runtime's default mode can give another answer.\n",
              out);
}

void speed_print_fixed_time(FILE *out, const struct stopwatch *stopwatch, const struct comparison *comparison)
{
    LOCAL_STRINGS(strings);
    const struct printed_number *number = comparison->number_change.number;
    if (stopwatch->metric.kind == METRIC_ALLOCATION) {
        fputs("The program seems to run for a fixed time. Give it a fixed amount of work, or\n"
              "have it print the bytes for each operation and name that with --metric.\n",
              out);
        return;
    }
    if (!number && !stopwatch->harness.is_wanted) {
        fputs("BenchmarkDotNet runs for about a fixed time. For its own figures, leave out --metric.\n", out);
        return;
    }
    if (!number) {
        fputs("BenchmarkDotNet runs for about a fixed time, so measure the mean that it prints:\n"
              "  --metric 'Mean = ([0-9.,]+)'\n",
              out);
        return;
    }
    const char *unit = strings_format(strings, "%s%s", *number->unit == ' ' ? " " : "",
                                      escaped(strings, number->unit + (*number->unit == ' ')));
    print_wrapped(
        out, 0, 0,
        strings_format(
            strings,
            "The time hardly changed, but the command printed %g%s without the change and %g%s with it. "
            "A program that runs for a fixed time does more work when it is faster, so measure that number:",
            comparison->number_change.values[OLD], unit, comparison->number_change.values[NEW], unit));
    if (number->unit_kind == UNIT_NONE)
        fputs("  --metric REGEX, with --higher-is-better if it counts work done\n", out);
    else
        fprintf(out, "  --metric %s\n",
                shell_word(strings, strings_format(strings, "([0-9.,]+)%s", number->unit)));
}

void speed_print_advice(FILE *out, const struct stopwatch *stopwatch, const struct comparison *comparison)
{
    const double noise_of_a_shared_core = 0.025, small_change = 0.05;
    const struct speedup *speedup = &comparison->speedup;
    if (comparison->doubt == DOUBT_FIXED_TIME)
        speed_print_fixed_time(out, stopwatch, comparison);
    if (comparison->case_count)
        case_speeds_print_advice(out, &stopwatch->harness, comparison);
    if (comparison->case_count || comparison->doubt != DOUBT_NONE ||
        speedup_verdict(speedup) != SPEED_UNCLEAR)
        return;
    if (stopwatch->metric.kind == METRIC_ALLOCATION) {
        if (comparison_allocation_varies(comparison))
            fputs("For a tighter interval, allow more --time or --runs.\n", out);
        return;
    }
    if (stopwatch->metric.kind != METRIC_PRINTED && fabs(speedup->ratio - 1) < small_change)
        fputs("If the program runs for a fixed time, only a number that it prints can show a\n"
              "gain; name that with --metric.\n",
              out);
    if (speedup_is_tight(speedup))
        return;
    if (!isnan(speedup->noise) && !speedup_mean_disagrees(speedup))
        fprintf(out, "Pairs of runs vary by %.1f%%.\n", 100 * speedup->noise);
    if (!stopwatch->together && !stopwatch->rivals.built && speedup->noise > noise_of_a_shared_core)
        fputs("If the program can run twice at once, add --together, which removes most of a\n"
              "machine's noise. Otherwise allow more --time or --runs.\n",
              out);
    else
        fputs("For a tighter interval, allow more --time or --runs.\n", out);
}

void speed_json_comparison(struct json *json, const struct stopwatch *stopwatch,
                           const struct comparison *comparison)
{
    const struct speedup *speedup = &comparison->speedup;
    json_text(json, "metric", stopwatch->metric.text);
    json_integer(json, "pairs", (int64_t)speedup->pairs);
    json_real(json, "before", comparison_typical(comparison, &stopwatch->metric, OLD));
    json_real(json, "after", comparison_typical(comparison, &stopwatch->metric, NEW));
    json_real(json, "speedup", speedup->ratio);
    json_real(json, "low", speedup->low);
    json_real(json, "high", speedup->high);
    json_real(json, "mean_speedup", speedup->mean_ratio);
    json_integer(json, "slow_runs_before", (int64_t)speedup->slow_runs[OLD]);
    json_integer(json, "slow_runs_after", (int64_t)speedup->slow_runs[NEW]);
    json_text(json, "verdict",
              comparison->doubt == DOUBT_MIXED ? "mixed"
                                               : verdict_word(comparison_verdict(comparison),
                                                              stopwatch->metric.kind == METRIC_ALLOCATION));
    allocation_json(json, comparison);
    json_text(json, "output", output_words[comparison->output]);
    json_text(json, "difference", comparison->output_mismatch);
    json_bool(json, "needs_metric", comparison->doubt == DOUBT_FIXED_TIME);
    case_speeds_json(json, &stopwatch->harness, comparison);
}
