#include "report/timing/case_speeds.h"

#include <math.h>

#include "base/memory.h"
#include "base/text.h"
#include "report/timing/allocation_text.h"
#include "report/timing/speed_words.h"

static const char *time_label(struct strings *strings, double nanoseconds)
{
    static const char *const units[] = {"ns", "us", "ms", "s"};
    const double rounds_to_a_thousand = 999.5;
    size_t unit = 0;
    for (; nanoseconds >= rounds_to_a_thousand && unit + 1 < COUNT_OF(units); unit++)
        nanoseconds /= 1000;
    return strings_format(strings, "%.3g %s", nanoseconds, units[unit]);
}

/* To or from no bytes at all, there is no ratio. */
static const char *verdict_of_bytes(struct strings *strings, const struct case_comparison *it)
{
    enum speed_verdict verdict = speedup_verdict(&it->speedup);
    if (it->bytes[OLD] == it->bytes[NEW] && verdict == SPEED_UNCLEAR)
        return "unclear: the allocation is the same";
    if (it->bytes[OLD] > 0 && it->bytes[NEW] > 0)
        return allocation_sentence(strings, &it->speedup);
    return strings_format(strings, "%s: nothing is allocated %s", verdict_word(verdict, true),
                          it->bytes[NEW] > 0 ? "before" : "after");
}

static void print_case(FILE *out, const struct harness *harness, const struct case_comparison *it)
{
    LOCAL_STRINGS(strings);
    fprintf(out, "%s\n  Time: %s -> %s", escaped(strings, it->name),
            time_label(strings, it->nanoseconds[OLD]), time_label(strings, it->nanoseconds[NEW]));
    if (!isnan(it->bytes[OLD]) && !isnan(it->bytes[NEW]))
        fprintf(out, "; allocated: %s -> %s", bytes_label(strings, it->bytes[OLD]),
                bytes_label(strings, it->bytes[NEW]));
    fprintf(out, "\n  %s\n",
            harness->is_of_bytes ? verdict_of_bytes(strings, it) : speedup_sentence(strings, &it->speedup));
}

static void print_whole(FILE *out, const struct harness *harness, const struct comparison *comparison)
{
    LOCAL_STRINGS(strings);
    static const enum speed_verdict verdicts[] = {SPEED_FASTER, SPEED_SLOWER, SPEED_UNCLEAR};
    bool is_of_bytes = harness->is_of_bytes;
    fprintf(out, "%s: of %zu cases",
            comparison->doubt == DOUBT_MIXED ? "mixed"
                                             : verdict_word(comparison_verdict(comparison), is_of_bytes),
            comparison->case_count);
    for (size_t i = 0; i < COUNT_OF(verdicts); i++)
        if (comparison_count_cases(comparison, verdicts[i]))
            fprintf(out, ", %zu %s", comparison_count_cases(comparison, verdicts[i]),
                    verdict_word(verdicts[i], is_of_bytes));
    fputc('\n', out);
    if (!is_of_bytes)
        fprintf(out, "Their geometric mean: speed %s (%s)\n", speed_label(strings, comparison->speedup.ratio),
                interval_label(strings, &comparison->speedup));
}

void case_speeds_print(FILE *out, const struct harness *harness, const struct comparison *comparison)
{
    LOCAL_STRINGS(strings);
    fprintf(out, "%s's figures for one operation, over %s of runs:\n", harness->first.harness,
            counted(strings, comparison->speedup.pairs, "pair"));
    for (size_t i = 0; i < comparison->case_count; i++)
        print_case(out, harness, &comparison->cases[i]);
    if (comparison->doubt == DOUBT_OUTPUT)
        fputs("no verdict on the whole, since the output differs\n", out);
    else if (comparison->case_count > 1)
        print_whole(out, harness, comparison);
    if (comparison_verdict(comparison) == SPEED_FASTER && !harness->is_of_bytes &&
        speedup_may_miss_slow_runs(&comparison->speedup))
        fprintf(out, "A slowdown of one run in ten could hide in fewer than %d pairs.\n",
                PAIRS_TO_MEET_A_RARITY);
}

void case_speeds_print_advice(FILE *out, const struct harness *harness, const struct comparison *comparison)
{
    LOCAL_STRINGS(strings);
    if (comparison->doubt == DOUBT_MIXED)
        fputs("To keep the gain without the loss, narrow the rule with --in or --at.\n", out);
    bool is_open = false;
    for (size_t i = 0; i < comparison->case_count; i++) {
        const struct speedup *speedup = &comparison->cases[i].speedup;
        is_open |=
            speedup_verdict(speedup) == SPEED_UNCLEAR && !(speedup->noise == 0) && !speedup_is_tight(speedup);
    }
    if (is_open)
        print_wrapped(
            out, 0, 0,
            strings_format(
                strings,
                "For tighter intervals, allow more --time or --runs. To make each run of %s shorter, %s.",
                harness->first.harness, harness->first.to_shorten));
}

void case_speeds_json(struct json *json, const struct harness *harness, const struct comparison *comparison)
{
    json_begin_array(json, "cases");
    for (size_t i = 0; i < comparison->case_count; i++) {
        const struct case_comparison *it = &comparison->cases[i];
        json_begin_object(json, NULL);
        json_text(json, "name", it->name);
        json_real(json, "nanoseconds_before", it->nanoseconds[OLD]);
        json_real(json, "nanoseconds_after", it->nanoseconds[NEW]);
        json_real(json, "allocated_before", it->bytes[OLD]);
        json_real(json, "allocated_after", it->bytes[NEW]);
        json_real(json, "speedup", it->speedup.ratio);
        json_real(json, "low", it->speedup.low);
        json_real(json, "high", it->speedup.high);
        json_text(json, "verdict", verdict_word(speedup_verdict(&it->speedup), harness->is_of_bytes));
        json_end_object(json);
    }
    json_end_array(json);
}
