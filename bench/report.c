#include "report.h"

#include <stdarg.h>
#include <stdlib.h>

#include "report/json.h"

static struct {
    bool json, headed;
    struct json writer;
    const char *script, *section;
    size_t rows, targets, missed;
} report;

void report_begin(bool json)
{
    report.json = json;
    report.writer = (struct json){.out = stdout, .spread_depth = 1};
    if (json)
        json_begin_array(&report.writer, NULL);
}

void report_end(void)
{
    if (report.json)
        json_end_array(&report.writer);
    else
        printf("\n%zu of %zu targets met\n", report.targets - report.missed, report.targets);
}

void report_section(const char *script, const char *section)
{
    report.script = script;
    report.section = section;
    report.headed = false;
}

struct row {
    char measure[128];
    double value;
    const char *unit;
    double bound; /* 0: none */
    bool is_floor, met;
};

static void print_json(const struct row *row)
{
    struct json *json = &report.writer;
    json_begin_object(json, NULL);
    json_text(json, "script", report.script);
    json_text(json, "section", report.section);
    json_text(json, "measure", row->measure);
    json_real(json, "value", row->value);
    json_text(json, "unit", row->unit);
    if (row->bound > 0) {
        json_real(json, row->is_floor ? "at_least" : "at_most", row->bound);
        json_bool(json, "met", row->met);
    }
    json_end_object(json);
}

static void print_line(const struct row *row)
{
    LOCAL_STRINGS(strings);
    if (!report.headed) {
        printf("%s%s, ", report.rows ? "\n" : "", report.section);
        fputs(escaped(strings, report.script), stdout);
        putchar('\n');
    }
    report.headed = true;
    printf("  %-60s %11.2f %-*s", row->measure, row->value, row->bound > 0 ? 6 : 0, row->unit);
    if (row->bound > 0)
        printf(" target %s %-4g %s", row->is_floor ? ">=" : "<=", row->bound, row->met ? "met" : "MISSED");
    putchar('\n');
}

void report_row(double value, const char *unit, struct target target, const char *format, ...)
{
    struct row row = {.value = value, .unit = unit, .is_floor = target.at_least > 0};
    row.bound = row.is_floor ? target.at_least : target.at_most;
    row.met = row.is_floor ? value >= row.bound : value <= row.bound;
    va_list values;
    va_start(values, format);
    vsnprintf(row.measure, sizeof row.measure, format, values);
    va_end(values);

    (report.json ? print_json : print_line)(&row);
    cli_flush();
    report.rows++;
    report.targets += row.bound > 0;
    report.missed += row.bound > 0 && !row.met;
}

void report_medians(const struct contender *contenders, size_t count, const char *unit)
{
    for (size_t i = 0; i < count; i++)
        report_row(series_median(contenders[i].costs), unit, NO_TARGET, "%s", contenders[i].name);
}

void report_skip(const char *what, const char *why)
{
    LOCAL_STRINGS(strings);
    say("%s, %s: skipped %s: %s", report.section, escaped(strings, report.script), what, why);
}
