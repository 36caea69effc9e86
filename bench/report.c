#include "report.h"

#include <stdarg.h>
#include <stdlib.h>

static struct {
    bool json, headed;
    const char *script, *section;
    size_t rows, targets, missed;
} report;

void report_begin(bool json)
{
    report.json = json;
    if (json)
        putchar('[');
}

void report_end(void)
{
    if (report.json)
        puts("\n]");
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
    printf("%s\n  {\"script\": ", report.rows ? "," : "");
    cli_print_json(stdout, report.script);
    printf(", \"section\": \"%s\", \"measure\": \"%s\", \"value\": %.6g, \"unit\": \"%s\"", report.section,
           row->measure, row->value, row->unit);
    if (row->bound > 0)
        printf(", \"%s\": %g, \"met\": %s", row->is_floor ? "at_least" : "at_most", row->bound,
               row->met ? "true" : "false");
    putchar('}');
}

static void print_line(const struct row *row)
{
    if (!report.headed) {
        printf("%s%s, ", report.rows ? "\n" : "", report.section);
        cli_print_text(stdout, report.script);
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
    char *script = cli_escaped(report.script);
    cli_say("%s, %s: skipped %s: %s", report.section, script, what, why);
    free(script);
}
