#include "report/why/cure_checks.h"

#include <string.h>

#include "base/text.h"
#include "model/rules/rules.h"
#include "report/json_members.h"
#include "report/timing/speed_text.h"

enum { INDENT = 3, PERCENT = 100 };

static const struct {
    const char *key, *label;
} verdict_words[CURE_VERDICT_COUNT] = {
    [CURE_NEEDS_SOURCE] = {"needs_source", "Needs a change to the source or the settings"},
    [CURE_UNMEASURED] = {"unmeasured", "Not measured"},
    [CURE_CONFIRMED] = {"confirmed", "Confirmed"},
    [CURE_NO_GAIN] = {"no_gain", "No gain"},
    [CURE_MIXED] = {"mixed", "Helps some cases and harms others"},
    [CURE_UNCLEAR] = {"unclear", "Unclear"},
    [CURE_BREAKS] = {"breaks", "Breaks the program"},
};

/* The command that keeps a confirmed cure or settles an open one; or NULL. It is escaped. */
static const char *next_command(struct strings *strings, const struct checks_report *report,
                                const struct findings_report *findings, size_t index)
{
    const struct cure_check *check = &report->checks[index];
    const struct finding *finding = &findings->findings->items[index];
    const char *rules = rules_label(strings, finding->rules, finding->rule_count);
    if (check->verdict == CURE_CONFIRMED)
        return strings_format(strings, "inlay replay %s %s", rules, findings->program);
    if (check->needed_seconds > 0)
        return strings_format(strings, "inlay try %s %s--time %.0f %s", rules, report->timing_options,
                              check->needed_seconds, findings->program);
    return NULL;
}

void checks_print_plan(const struct checks_report *report)
{
    size_t planned = report->checker->planned;
    if (planned == 1)
        puts("\nMeasuring 1 cure.");
    if (planned > 1)
        printf("\nMeasuring %zu cures, each by itself. Their intervals are widened, so that all of\n"
               "them hold together with a chance of 95%%.\n",
               planned);
}

/* What `try` would print. */
static void print_measurement(FILE *out, struct cure_checker *checker, const struct cure_check *check)
{
    const struct comparison *comparison = &check->comparison;
    if (check->failure) {
        fprintf(out, "It failed: %s.\n", check->failure);
        return;
    }
    if (!comparison->speedup.pairs) {
        speed_print_changes(out, &checker->experiment);
        return;
    }
    if (comparison->output_mismatch)
        fprintf(out, "With the change, the command %s.\n", comparison->output_mismatch);
    speed_print_comparison(out, checker->stopwatch, comparison);
    if (check->verdict == CURE_NO_GAIN && comparison_verdict(comparison) == SPEED_UNCLEAR)
        fprintf(out, "By this metric, any gain is less than %.0f%%.\n", PERCENT * WORTHWHILE_GAIN);
    if (comparison->doubt == DOUBT_FIXED_TIME)
        speed_print_fixed_time(out, checker->stopwatch, comparison);
}

static void print_details(FILE *out, const struct checks_report *report,
                          const struct findings_report *findings, size_t index)
{
    LOCAL_STRINGS(strings);
    const struct cure_check *check = &report->checks[index];
    const char *command = next_command(strings, report, findings, index);
    if (check->verdict == CURE_NEEDS_SOURCE)
        fputs("No rule can test its cure. Make that change, and time the program.\n", out);
    else if (check->verdict == CURE_UNMEASURED)
        fputs("--time left no room for it.\n", out);
    else
        print_measurement(out, report->checker, check);
    if (check->verdict == CURE_CONFIRMED)
        fprintf(out, "To keep it, follow its cure above and time the program again, or run:\n  %s\n",
                command);
    else if (command)
        fprintf(out, "It needs about %.0f s more:\n  %s\n", check->needed_seconds, command);
}

void checks_print_latest(const struct checks_report *report, const struct findings_report *findings)
{
    LOCAL_STRINGS(strings);
    size_t index = report->count - 1;
    putchar('\n');
    print_wrapped(stdout, 0, 0,
                  strings_format(strings, "%zu. %s: %s", index + 1,
                                 verdict_words[report->checks[index].verdict].label,
                                 escaped(strings, findings->findings->items[index].title)));
    struct text_stream text;
    print_details(text_stream_open(&text), report, findings, index);
    const char *line = strings_keep(strings, text_stream_close(&text));
    for (size_t length; *line; line += length + (line[length] == '\n')) {
        length = strcspn(line, "\n");
        printf("%*s%.*s\n", INDENT, "", (int)length, line);
    }
}

void checks_print_conclusion(const struct checks_report *report)
{
    size_t counts[CURE_VERDICT_COUNT] = {0};
    for (size_t i = 0; i < report->count; i++)
        counts[report->checks[i].verdict]++;
    if (counts[CURE_CONFIRMED] > 1)
        puts("\nThese gains may overlap. To measure the cures together, give all their rules to\n"
             "'inlay try'.");
    if (counts[CURE_UNCLEAR] && !report->checker->stopwatch->together &&
        report->checker->stopwatch->metric.kind == METRIC_CPU &&
        !harness_is_in_use(&report->checker->stopwatch->harness))
        puts("\nIf the program can run twice at once, add --together, which removes most of a\n"
             "machine's noise.");
}

/* The index of the check of a finding's cure, or the count if it has none. */
static size_t check_of(const struct checks_report *report, const struct finding *finding)
{
    size_t index = 0;
    while (index < report->count &&
           !findings_have_one_cure(&report->findings->findings->items[index], finding))
        index++;
    return index;
}

void checks_add_member(struct json *json, const struct checks_report *report, const struct finding *finding)
{
    LOCAL_STRINGS(strings);
    const struct findings_report *findings = report->findings;
    size_t index = check_of(report, finding);
    if (index == report->count) {
        json_null(json, "check");
        return;
    }
    const struct cure_check *check = &report->checks[index];
    json_begin_object(json, "check");
    json_text(json, "verdict", verdict_words[check->verdict].key);
    json_integer(json, "cures_measured", (int64_t)report->checker->planned);
    json_text(json, "failure", check->failure);
    json_integer_or_null(json, "needs_seconds", check->needed_seconds > 0, (int64_t)check->needed_seconds);
    json_text(json, "command", next_command(strings, report, findings, index));
    if (check->comparison.speedup.pairs) {
        json_begin_object(json, "timing");
        speed_json_comparison(json, report->checker->stopwatch, &check->comparison);
        json_end_object(json);
    } else {
        json_null(json, "timing");
    }
    json_end_object(json);
}

void checks_add_summary(struct json *json, const struct checks_report *report, const struct finding *finding,
                        const char *program)
{
    LOCAL_STRINGS(strings);
    size_t index = check_of(report, finding);
    if (index == report->count)
        return;
    const struct cure_check *check = &report->checks[index];
    struct findings_report findings = *report->findings;
    findings.program = program;
    struct text_stream figures;
    FILE *out = text_stream_open(&figures);
    if (check->comparison.speedup.pairs)
        speed_print_figures(out, report->checker->stopwatch, &check->comparison);
    json_begin_object(json, "check");
    json_text(json, "verdict", verdict_words[check->verdict].key);
    json_text(json, "label", verdict_words[check->verdict].label);
    json_add_lines(json, "figures", strings_keep(strings, text_stream_close(&figures)));
    json_text(json, "command", next_command(strings, report, &findings, index));
    json_end_object(json);
}
