#include "commands/why_check.h"

#include "base/memory.h"
#include "base/text.h"
#include "run/scratch.h"
#include "run/signals.h"

enum { DEFAULT_SECONDS = 120 };

void why_check_reject_options(const struct arguments *arguments)
{
    static const struct option_spec options[] = {WHY_CHECK_OPTIONS, {0}};
    for (const struct option_spec *option = options; option->name; option++)
        if (cli_has(arguments, option->name))
            cli_usage_error(arguments, "--%s needs --check", option->name);
}

static char *spell_timing_options(const struct arguments *arguments)
{
    LOCAL_STRINGS(strings);
    static const char *const names[] = {"metric", "higher-is-better", "together", "timeout"};
    struct text_stream text;
    FILE *out = text_stream_open(&text);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (cli_has(arguments, names[i]))
            fprintf(out, "--%s ", names[i]);
        if (cli_value(arguments, names[i]))
            fprintf(out, "%s ", shell_word(strings, cli_value(arguments, names[i])));
    }
    return text_stream_close(&text);
}

void why_check_open(struct why_check *check, const struct arguments *arguments)
{
    if (!arguments->program || arguments->operand_count || cli_has(arguments, "since"))
        cli_usage_error(arguments, "--check needs a program to run, after '--', and takes no script");
    const char *path = cli_value(arguments, "record");
    struct output output = path ? output_named(path) : (struct output){0};
    if (path && output_is_standard(path))
        cli_usage_error(arguments, "--record needs a file, since the report goes to standard output");
    if (path)
        output_check(&output);
    *check = (struct why_check){.stopwatch = cli_stopwatch(arguments, NULL, DEFAULT_SECONDS),
                                .checker = {.stopwatch = &check->stopwatch},
                                .timing_options = spell_timing_options(arguments)};
    check->report =
        (struct checks_report){.checker = &check->checker, .timing_options = check->timing_options};
    signals_hold();
    check->recording = cure_checker_record(&check->checker);
    check->has_stopped = !check->recording;
    if (check->recording && path)
        output_save(&output, check->recording);
    check->cases = cli_choose_cases(arguments, &check->recording);
}

void why_check_findings(struct why_check *check, const struct findings_report *findings, size_t top,
                        bool is_quiet)
{
    struct checks_report *report = &check->report;
    const struct finding *items = findings->findings->items;
    size_t count = findings->findings->worthwhile < top ? findings->findings->worthwhile : top;
    report->findings = findings;
    report->checks = memory_zeroed(count, sizeof *report->checks);
    cure_checker_plan(&check->checker, items, count);
    if (!is_quiet)
        checks_print_plan(report);
    for (size_t i = 0; i < count && !check->has_stopped; i++) {
        cli_flush();
        check->has_stopped =
            !cure_checker_check(&check->checker, &items[i], &report->checks[report->count++]);
        if (!is_quiet && !check->has_stopped)
            checks_print_latest(report, findings);
    }
    if (!is_quiet && !check->has_stopped)
        checks_print_conclusion(report);
}

int why_check_close(struct why_check *check, int own_status)
{
    int status = own_status;
    for (size_t i = 0; i < check->report.count; i++) {
        if (check->report.checks[i].verdict == CURE_BREAKS)
            status = EXIT_NO;
        cure_check_free(&check->report.checks[i]);
    }
    cli_flush();
    if (check->has_stopped)
        status = cli_report_stop(&check->stopwatch);
    scratch_remove_all();
    signals_release();
    free(check->report.checks);
    free(check->timing_options);
    chosen_cases_free(&check->cases);
    inlay_table_free(check->recording);
    cure_checker_free(&check->checker);
    stopwatch_free(&check->stopwatch);
    return status;
}
