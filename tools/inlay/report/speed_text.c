#include "report/speed_text.h"

#include <inttypes.h>
#include <math.h>

#include "base/message.h"
#include "model/names.h"
#include "report/call_path.h"
#include "report/listing_diff.h"

enum { SHOWN_CALLEES = 8 };

static const char *const verdict_words[] = {
    [SPEED_UNCLEAR] = "unclear", [SPEED_FASTER] = "faster", [SPEED_SLOWER] = "slower"};

const char *speed_label(double ratio)
{
    if (ratio >= 2 || ratio <= 0.5)
        return temporary(text_format("%.3gx", ratio));
    return temporary(text_format("%+.1f%%", 100 * (ratio - 1)));
}

/* The result is temporary. */
static const char *interval_label(const struct speedup *speedup)
{
    if (isnan(speedup->low))
        return "too few runs for an interval";
    return temporary(
        text_format("95%% interval %s to %s", speed_label(speedup->low), speed_label(speedup->high)));
}

void speed_show_progress(const struct speedup *so_far)
{
    progress_say("%s: %s (%s)", counted(so_far->pairs, "pair"), speed_label(so_far->ratio),
                 interval_label(so_far));
}

/* ---- Changes ---- */

static void print_callee(FILE *out, struct alignment *scripts, const struct changed_callee *callee)
{
    inlay_entry method = alignment_describe(scripts, callee->row);
    fprintf(out, "  %s %s\n",
            callee->is_inlined ? "now inlined:" : "no longer inlined:", method_label(&method));
    uint32_t root = callee->row;
    while (scripts->rows[root].depth > 0)
        root = scripts->rows[root].parent;
    fprintf(out, "    %s%s in %s\n", counted(callee->calls, "call"), callee->calls > 1 ? ", the first" : "",
            row_label(scripts, root));
}

void speed_print_change_totals(FILE *out, const struct changes *changes)
{
    fprintf(out, "%s changed in %s", counted(changes->calls, "decision"),
            counted(changes->method_count, "method"));
    if (changes->size[OLD])
        fprintf(out, "; code size %" PRId64 " -> %" PRId64 " bytes (%+" PRId64 ")", changes->size[OLD],
                changes->size[NEW], changes->size[NEW] - changes->size[OLD]);
    fputc('\n', out);
}

void speed_print_changes(FILE *out, struct changes *changes)
{
    if (!changes->calls) {
        fputs("No decision changed, so there is nothing to time.\n", out);
        return;
    }
    speed_print_change_totals(out, changes);
    for (size_t i = 0; i < changes->callee_count && i < SHOWN_CALLEES; i++)
        print_callee(out, &changes->difference.scripts, &changes->callees[i]);
    if (changes->callee_count > SHOWN_CALLEES)
        fprintf(out, "  and %s, which --json lists\n",
                counted(changes->callee_count - SHOWN_CALLEES, "other callee"));
    if (changes->lists_uncompared)
        fputs("Only the run with the change reached these calls, so the JIT may decide some alike.\n", out);
    else if (changes->uncompared)
        fprintf(out, "%s may have changed too, in code that only the run with the change compiled.\n",
                counted(changes->uncompared, "other decision"));
}

void speed_print_listings(FILE *out, struct experiment *experiment)
{
    struct changes *changes = &experiment->changes;
    for (size_t i = 0; i < experiment->listing_count; i++) {
        char *const *listings = experiment->listings[i];
        const char *name = row_label(&changes->difference.scripts, changes->methods[i].row);
        if (!listings[OLD] || !listings[NEW]) {
            fprintf(out, "\n%s has no listing, because the run %s the change did not compile it this time\n",
                    name, listings[OLD] ? "with" : "without");
            continue;
        }
        fprintf(out, "\n--- %s, as the JIT chooses\n+++ %s, with the change\n", name, name);
        listing_diff_print(out, listings[OLD], listings[NEW]);
    }
    if (experiment->listing_count && changes->method_count > experiment->listing_count)
        fprintf(out, "\nThe code of %s, whose size changed less, is not shown.\n",
                counted(changes->method_count - experiment->listing_count, "other method"));
}

void speed_json_changes(struct json *json, struct changes *changes)
{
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
}

/* ---- Times ---- */

/* NAN if nothing was timed. */
static double typical_value(const struct metric *metric, const struct speedup *speedup, enum side side)
{
    return metric_value(metric, speedup->cost - (side == NEW ? log(speedup->ratio) : 0));
}

static void print_metric(FILE *out, const struct metric *metric, const struct speedup *speedup)
{
    const double long_number = 1e4;
    double typical[SIDES] = {typical_value(metric, speedup, OLD), typical_value(metric, speedup, NEW)};
    if (metric->kind != METRIC_PRINTED)
        fprintf(out, "%s time: %.3f -> %.3f s", metric->kind == METRIC_CPU ? "CPU" : "Wall", typical[OLD],
                typical[NEW]);
    else
        fprintf(out,
                fmax(typical[OLD], typical[NEW]) < long_number ? "'%s': %.4g -> %.4g" : "'%s': %.0f -> %.0f",
                escaped(metric->text), typical[OLD], typical[NEW]);
}

void speed_print_comparison(FILE *out, const struct stopwatch *stopwatch, const struct comparison *comparison)
{
    const struct speedup *speedup = &comparison->speedup;
    print_metric(out, &stopwatch->metric, speedup);
    fprintf(out, ", over %s of runs\n", counted(speedup->pairs, "pair"));
    fprintf(out, "%s: speed %s (%s)\n", verdict_words[speedup_verdict(speedup)], speed_label(speedup->ratio),
            interval_label(speedup));
    if (stopwatch->request.options.repeatable)
        fputs("This was measured with --repeatable; the runtime's default mode can give another answer.\n",
              out);
}

void speed_print_noise_advice(FILE *out, const struct stopwatch *stopwatch, const struct speedup *speedup)
{
    const double noise_of_a_shared_core = 0.025;
    if (speedup_verdict(speedup) != SPEED_UNCLEAR || speedup_is_tight(speedup))
        return;
    if (!isnan(speedup->noise))
        fprintf(out, "Pairs of runs vary by %.1f%%.\n", 100 * speedup->noise);
    if (!stopwatch->together && speedup->noise > noise_of_a_shared_core)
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
    json_real(json, "before", typical_value(&stopwatch->metric, speedup, OLD));
    json_real(json, "after", typical_value(&stopwatch->metric, speedup, NEW));
    json_real(json, "speedup", speedup->ratio);
    json_real(json, "low", speedup->low);
    json_real(json, "high", speedup->high);
    json_text(json, "verdict", verdict_words[speedup_verdict(speedup)]);
}
