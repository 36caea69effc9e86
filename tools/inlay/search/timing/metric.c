#include "search/timing/metric.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/message.h"
#include "search/output/tokens.h"

/* POSIX has no \d, and takes a backslash in brackets literally. The caller frees the result. */
static char *with_digit_classes(const char *pattern)
{
    struct text_stream posix;
    FILE *out = text_stream_open(&posix);
    bool in_brackets = false;
    for (const char *at = pattern; *at; at++) {
        if (at[0] == '\\' && at[1] == 'd') {
            fputs(in_brackets ? "0-9" : "[0-9]", out);
            at++;
        } else if (at[0] == '\\' && at[1] && !in_brackets) {
            fprintf(out, "\\%c", *++at);
        } else {
            in_brackets = *at == '[' || (in_brackets && (*at != ']' || at[-1] == ':'));
            fputc(*at, out);
        }
    }
    return text_stream_close(&posix);
}

bool metric_parse(struct metric *metric, const char *text, inlay_error *error)
{
    LOCAL_STRINGS(strings);
    static const char *const words[] = {
        [METRIC_CPU] = "cpu", [METRIC_WALL] = "wall", [METRIC_ALLOCATION] = "alloc"};
    for (*metric = (struct metric){.text = text}; metric->kind < METRIC_PRINTED; metric->kind++)
        if (strcmp(text, words[metric->kind]) == 0)
            return true;
    metric->kind = METRIC_CPU; /* until there is a pattern to free */
    int fault = regcomp(&metric->pattern, strings_keep(strings, with_digit_classes(text)), REG_EXTENDED);
    if (fault) {
        char cause[128];
        regerror(fault, &metric->pattern, cause, sizeof cause);
        return fail(error, "'%s' is not an extended regular expression: %s", escaped(strings, text), cause);
    }
    if (metric->pattern.re_nsub == 0) {
        regfree(&metric->pattern);
        return fail(error,
                    "'%s' is not cpu, wall, alloc, or a pattern with the number in a group, such as '%s'",
                    escaped(strings, text), "([0-9.]+) ms");
    }
    metric->kind = METRIC_PRINTED;
    return true;
}

void metric_free(struct metric *metric)
{
    if (metric->kind == METRIC_PRINTED)
        regfree(&metric->pattern);
}

/* Commas may separate thousands. A decimal comma is not a number, so that 3,5 is never read as 3 or 35. */
static bool read_number(const char *text, double *value)
{
    char *digits = memory_zeroed(strlen(text) + 1, 1), *end = digits;
    for (const char *at = text; *at; at++)
        if (*at != ',' || strspn(at + 1, "0123456789") != 3 || memchr(text, '.', (size_t)(at - text)))
            *end++ = *at;
    *value = strtod(digits, &end);
    bool is_number = end != digits && !end[strspn(end, " \t")] && isfinite(*value);
    free(digits);
    return is_number;
}

struct match {
    char *number; /* in the output; NULL if there is no match */
    size_t length;
    bool has_words;  /* around the number; a pattern with none may match results as well */
    bool is_cut_off; /* the pattern took only the end of a number */
};

static bool has_letter(const char *text, regoff_t start, regoff_t end)
{
    while (start < end && !isalpha((unsigned char)text[start]))
        start++;
    return start < end;
}

/* As "5" is of "12.5 ns", and "234" of "1,234 ns"; but not "234" of the fields "1,234ms". */
static bool is_end_of_number(const char *line, const char *number, size_t length)
{
    if (number - line < 2 || !isdigit((unsigned char)number[-2]))
        return false;
    return number[-1] == '.' ||
           (number[-1] == ',' && strspn(number, "0123456789") == 3 && number[length] == ' ');
}

static void blank(const struct match *match)
{
    memset(match->number, MEASURED_BYTE, match->length);
}

/* Sets `*last` to each match in turn. `line` is a copy of the text at `place`. */
static void match_line(const regex_t *pattern, const char *line, char *place, bool blanks, struct match *last)
{
    regmatch_t found[2];
    for (size_t at = 0; line[at] && regexec(pattern, line + at, 2, found, at ? REG_NOTBOL : 0) == 0;) {
        const char *text = line + at;
        size_t length = (size_t)(found[1].rm_eo - found[1].rm_so);
        if (length) {
            last->number = place + at + found[1].rm_so;
            last->length = length;
            last->has_words = has_letter(text, found[0].rm_so, found[1].rm_so) ||
                              has_letter(text, found[1].rm_eo, found[0].rm_eo);
            last->is_cut_off =
                found[0].rm_so == found[1].rm_so && is_end_of_number(line, text + found[1].rm_so, length);
            if (blanks && last->has_words)
                blank(last);
        }
        at += found[0].rm_eo ? (size_t)found[0].rm_eo : 1;
    }
}

static struct match last_match(const regex_t *pattern, struct printed *printed, bool blanks)
{
    struct match last = {0};
    for (size_t at = 0; at < printed->size;) {
        LOCAL_STRINGS(strings);
        size_t length = strcspn(printed->text + at, "\r\n");
        match_line(pattern, strings_keep(strings, memory_required(strndup(printed->text + at, length))),
                   printed->text + at, blanks, &last);
        at += length + 1;
    }
    return last;
}

/* A program may choose its unit by the size of the number, so that 1.1 us becomes 900 ns. */
static void apply_unit(struct metric *metric, const char *number, struct unit unit, double *value)
{
    metric->higher_is_better |= unit.kind == UNIT_RATE;
    bool is_time = unit.kind == UNIT_TIME || unit.kind == UNIT_TIME_EACH;
    if (is_time && metric->unit_seconds == 0)
        metric->unit_seconds = unit.seconds;
    double scale = is_time ? unit.seconds / metric->unit_seconds : 1;
    *value *= scale;
    const char *point = strchr(number, '.'), *exponent = strpbrk(number, "eE");
    double decimals = point ? (double)strspn(point + 1, "0123456789") : 0;
    double step = scale * pow(10, (exponent ? strtod(exponent + 1, NULL) : 0) - decimals);
    metric->step = metric->step > 0 ? fmin(metric->step, step) : step;
}

static bool take_printed(struct metric *metric, struct process_result *result, double *value,
                         inlay_error *error)
{
    LOCAL_STRINGS(strings);
    struct match last = {0};
    for (enum stream stream = STREAM_OUTPUT; !last.number && stream < STREAMS; stream++)
        last = last_match(&metric->pattern, &result->printed[stream], false);
    if (!last.number)
        return fail(error, "printed no line that matches the metric '%s'", escaped(strings, metric->text));
    const char *number = strings_keep(strings, memory_required(strndup(last.number, last.length)));
    if (last.is_cut_off)
        return fail(
            error,
            "printed a digit and '%c' before '%.80s', so the metric may be only part of a number; put "
            "the '%c' in the pattern",
            last.number[-1], escaped(strings, number), last.number[-1]);
    if (!read_number(number, value) || *value <= 0)
        return fail(error, "printed '%.80s' as its metric, which is not a number above 0",
                    escaped(strings, number));
    apply_unit(metric, number, unit_at(last.number + last.length), value);
    for (enum stream stream = STREAM_OUTPUT; stream < STREAMS; stream++)
        last_match(&metric->pattern, &result->printed[stream], true);
    blank(&last);
    return true;
}

bool metric_take(struct metric *metric, struct process_result *result, double *value, inlay_error *error)
{
    const double shortest_time = 1e-6;
    if (metric->kind == METRIC_PRINTED)
        return take_printed(metric, result, value, error);
    *value = fmax(metric->kind == METRIC_CPU ? result->cpu_seconds : result->wall_seconds, shortest_time);
    return true;
}

double metric_cost(const struct metric *metric, double value)
{
    return metric->higher_is_better ? -log(value) : log(value);
}

double metric_value(const struct metric *metric, double cost)
{
    return exp(metric->higher_is_better ? -cost : cost);
}
