#include "search/metric.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/message.h"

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
    *metric = (struct metric){.kind = strcmp(text, "wall") == 0 ? METRIC_WALL : METRIC_CPU, .text = text};
    if (metric->kind == METRIC_WALL || strcmp(text, "cpu") == 0)
        return true;
    int fault = regcomp(&metric->pattern, temporary(with_digit_classes(text)), REG_EXTENDED);
    if (fault) {
        char cause[128];
        regerror(fault, &metric->pattern, cause, sizeof cause);
        return fail(error, "'%s' is not an extended regular expression: %s", escaped(text), cause);
    }
    if (metric->pattern.re_nsub == 0) {
        regfree(&metric->pattern);
        return fail(error, "'%s' is not cpu, wall, or a pattern with the number in a group, such as '%s'",
                    escaped(text), "([0-9.]+) ms");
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

/* Replaces `*last` with each match's number in turn, and blanks that number in `blanked`, if given. */
static void take_matches(const regex_t *pattern, const char *line, char *blanked, char **last)
{
    regmatch_t found[2];
    for (size_t at = 0; line[at] && regexec(pattern, line + at, 2, found, at ? REG_NOTBOL : 0) == 0;) {
        size_t length = (size_t)(found[1].rm_eo - found[1].rm_so);
        if (length) {
            free(*last);
            *last = memory_required(strndup(line + at + found[1].rm_so, length));
            if (blanked)
                memset(blanked + at + found[1].rm_so, ' ', length);
        }
        at += found[0].rm_eo ? (size_t)found[0].rm_eo : 1;
    }
}

/* Returns the last match's number, which the caller frees, or NULL. It blanks every match's in `blanked`. */
static char *last_match(const regex_t *pattern, const struct printed *printed, char *blanked)
{
    char *last = NULL;
    for (size_t at = 0; at < printed->size;) {
        size_t length = strcspn(printed->text + at, "\r\n");
        take_matches(pattern, temporary(memory_required(strndup(printed->text + at, length))),
                     blanked ? blanked + at : NULL, &last);
        at += length + 1;
    }
    return last;
}

static bool take_printed(const struct metric *metric, struct ending *ending, double *value,
                         inlay_error *error)
{
    char *last = NULL;
    for (enum stream stream = STREAM_OUTPUT; !last && stream < STREAMS; stream++)
        last = last_match(&metric->pattern, &ending->printed[stream], NULL);
    bool is_read = last && read_number(last, value) && *value > 0;
    for (enum stream stream = STREAM_OUTPUT; is_read && stream < STREAMS; stream++)
        free(last_match(&metric->pattern, &ending->printed[stream], ending->printed[stream].text));
    if (!last)
        describe_failure(error, "printed no line that matches the metric '%s'", escaped(metric->text));
    else if (!is_read)
        describe_failure(error, "printed '%.80s' as its metric, which is not a number above 0",
                         escaped(last));
    free(last);
    return is_read;
}

bool metric_take(const struct metric *metric, struct ending *ending, double *value, inlay_error *error)
{
    const double shortest_time = 1e-6;
    if (metric->kind == METRIC_PRINTED)
        return take_printed(metric, ending, value, error);
    *value = fmax(metric->kind == METRIC_CPU ? ending->cpu_seconds : ending->wall_seconds, shortest_time);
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
