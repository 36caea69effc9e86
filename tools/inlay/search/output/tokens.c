#include "search/output/tokens.h"

#include <ctype.h>
#include <string.h>

#include "base/keyed.h"
#include "base/memory.h"

enum { SHORTEST_HEX_ID = 4, MAX_COLUMNS = 64 };

/* ---- One token ---- */

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_word_byte(char c)
{
    return isalnum((unsigned char)c) || (unsigned char)c >= 0x80;
}

static const char *after_digits(const char *at)
{
    while (is_digit(*at))
        at++;
    return at;
}

/* In the form, 9 is a digit and x a hexadecimal one. Returns `at` if the text is not of that form. */
static const char *after_form(const char *at, const char *form)
{
    size_t i = 0;
    for (; form[i]; i++)
        if (form[i] == '9'   ? !is_digit(at[i])
            : form[i] == 'x' ? !isxdigit((unsigned char)at[i])
                             : at[i] != form[i])
            return at;
    return at + i;
}

static const char *after_date(const char *at)
{
    const char *day = after_form(at, "9999-99-99");
    const char *clock = day > at && (*day == 'T' || *day == ' ') ? day + 1 : day;
    const char *end = after_form(clock, "99:99:99");
    if (end == clock)
        return day;
    return *end == '.' && is_digit(end[1]) ? after_digits(end + 1) : end;
}

static const char *after_decimals(const char *at)
{
    at = after_digits(at);
    if (*at == '.' && is_digit(at[1]))
        at = after_digits(at + 1);
    if (*at != 'e' && *at != 'E')
        return at;
    const char *exponent = at + 1 + (at[1] == '-' || at[1] == '+');
    return is_digit(*exponent) ? after_digits(exponent) : at;
}

/*
 * "42,123ms" is two fields of CSV, and "took 1,234 ms" is one number. A comma is taken for the second only
 * amid text and before a spaced unit, since joining two fields would hide the first.
 */
static const char *after_number(const char *line, const char *at)
{
    const char *groups = after_digits(at), *first = groups;
    while (first - at <= 3 && *groups == ',' && after_digits(groups + 1) == groups + 4)
        groups += 4;
    if (groups > first) {
        const char *end = after_decimals(groups);
        enum unit_kind unit = *end == ' ' ? unit_at(end).kind : UNIT_NONE;
        if (at > line ? unit != UNIT_NONE && at[-1] != ',' : unit == UNIT_RATE || unit == UNIT_TIME_EACH)
            return end;
    }
    return after_decimals(at);
}

static struct token token_between(enum token_kind kind, const char *start, const char *end)
{
    return (struct token){.kind = kind, .start = start, .length = (uint32_t)(end - start)};
}

static struct token word_at(const char *start, const char *from)
{
    bool has_digit = from > start, is_hex = true;
    const char *end = from;
    for (; is_word_byte(*end); end++) {
        has_digit |= is_digit(*end);
        is_hex &= isxdigit((unsigned char)*end) != 0;
    }
    bool is_value = has_digit ? !word_is_among(start, (size_t)(end - start), " gen0 gen1 gen2 ")
                              : is_hex && end - start >= SHORTEST_HEX_ID;
    return token_between(is_value ? TOKEN_VALUE : TOKEN_WORD, start, end);
}

static struct token quantity_token(enum token_kind kind, struct quantity quantity)
{
    struct token token = token_between(kind, quantity.start, quantity.end + quantity.unit.length);
    token.unit = quantity.unit;
    if (quantity_is_measured(&quantity))
        token.kind = TOKEN_MEASURED;
    return token;
}

static struct token token_at(const char *line, const char *label, const char *at)
{
    const char *end = at;
    while (*end == MEASURED_BYTE)
        end++;
    if (end > at)
        return token_between(TOKEN_MEASURED, at, end + unit_at(end).length);
    if ((end = after_form(at, "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx")) > at)
        return token_between(TOKEN_VALUE, at, end);
    if ((end = after_date(at)) > at)
        return quantity_token(TOKEN_DATE, (struct quantity){.label = label, .start = at, .end = end});
    bool is_negative = *at == '-' && is_digit(at[1]) && (at == line || !is_word_byte(at[-1]));
    if (!is_digit(at[is_negative]))
        return is_word_byte(*at) ? word_at(at, at) : token_between(TOKEN_MARK, at, at + 1);
    end = after_number(line, at + is_negative);
    struct unit unit = unit_at(end);
    if (unit.kind == UNIT_NONE && is_word_byte(*end))
        return word_at(at, end);
    return quantity_token(TOKEN_VALUE, (struct quantity){label, at, end, unit});
}

/* ---- One line ---- */

static void add_token(struct line_reader *reader, struct token token)
{
    reader->tokens = memory_grow(reader->tokens, reader->count, &reader->capacity, sizeof token);
    reader->tokens[reader->count++] = token;
    bool is_value = token.kind != TOKEN_MARK && token.kind != TOKEN_WORD;
    reader->has_value |= is_value;
    reader->shape = key_with(reader->shape, is_value ? 1 : key_of_bytes(token.start, token.length));
}

static void add_tokens(struct line_reader *reader, const char *at, const char *end)
{
    for (const char *label = at; at < end;) {
        if (isspace((unsigned char)*at)) {
            at++;
            continue;
        }
        struct token token = token_at(reader->start, label, at);
        add_token(reader, token);
        if (token.kind == TOKEN_MARK ? *at == ',' || *at == ';' || *at == '|' : token.kind != TOKEN_WORD)
            label = at + token.length;
        at += token.length;
    }
}

/* ---- BenchmarkDotNet ---- */

static bool line_starts(const struct line_reader *reader, const char *prefix)
{
    return strncmp(reader->start, prefix, strlen(prefix)) == 0;
}

/* Even the counts of operations in its log, and which lines there are, follow from the speed. */
static bool skip_report(struct line_reader *reader)
{
    if (line_starts(reader, "// Validating benchmarks") || line_starts(reader, "// BeforeAnythingElse") ||
        line_starts(reader, "// ***** BenchmarkRunner: Start"))
        reader->met_benchmark = reader->is_in_report = true;
    bool is_skipped = reader->is_in_report || line_starts(reader, "// * Artifacts cleanup") ||
                      line_starts(reader, "Artifacts cleanup is finished");
    if (line_starts(reader, "Global total time"))
        reader->is_in_report = false;
    return is_skipped;
}

static const char *cell_end(const struct line_reader *reader, const char *cell)
{
    const char *bar = memchr(cell, '|', (size_t)(reader->end - cell));
    return bar ? bar : reader->end;
}

/* A bit for each statistic if the line is the heading of a summary, or else 0. */
static uint64_t statistics_in_heading(const struct line_reader *reader)
{
    static const char statistics[] =
        " mean error stddev stderr median min max q1 q3 p90 p95 op ratio ratiosd rank "
        "gen gen0 gen1 gen2 allocated alloc code iterations ";
    uint64_t columns = 0;
    bool has_method = false, has_mean = false;
    const char *cell = reader->start + 1;
    for (int column = 0; cell < reader->end && column < MAX_COLUMNS; column++) {
        const char *name = cell + strspn(cell, " ");
        size_t length = word_at(name, name).length;
        has_method |= word_is_among(name, length, " method ");
        has_mean |= word_is_among(name, length, " mean ");
        columns |= (uint64_t)word_is_among(name, length, statistics) << column;
        cell = cell_end(reader, cell) + 1;
    }
    return has_method && has_mean ? columns : 0;
}

/* Returns whether the line is a summary's heading or the rule below it. Their columns come and go. */
static bool skip_heading(struct line_reader *reader)
{
    if (*reader->start != '|') {
        reader->measured_columns = 0;
        return false;
    }
    uint64_t columns = statistics_in_heading(reader);
    if (!columns)
        return reader->measured_columns && reader->start + strspn(reader->start, "|-: ") >= reader->end;
    reader->measured_columns = columns;
    reader->met_benchmark = true;
    return true;
}

/* The first statistic stands for them all. */
static void add_row(struct line_reader *reader)
{
    bool has_statistic = false;
    const char *cell = reader->start + 1;
    for (int column = 0; cell < reader->end; column++) {
        const char *end = cell_end(reader, cell);
        bool is_statistic = column < MAX_COLUMNS && reader->measured_columns >> column & 1;
        if (!is_statistic)
            add_tokens(reader, cell, end);
        else if (!has_statistic)
            add_token(reader, token_between(TOKEN_MEASURED, cell + strspn(cell, " "), end));
        has_statistic |= is_statistic;
        cell = end + 1;
    }
}

/* ---- Lines ---- */

/* A carriage return ends a line too, since a progress bar is drawn with them. */
static bool find_line(struct line_reader *reader)
{
    if (reader->next >= reader->size)
        return false;
    const char *end = reader->start = reader->text + reader->next;
    while (end < reader->text + reader->size && *end != '\n' && *end != '\r')
        end++;
    reader->end = end;
    reader->next = (size_t)(end - reader->text) + 1 + (*end == '\r' && end[1] == '\n');
    return true;
}

bool line_read(struct line_reader *reader)
{
    while (find_line(reader)) {
        if (skip_report(reader) || skip_heading(reader))
            continue;
        reader->count = reader->shape = 0;
        reader->has_value = false;
        if (reader->measured_columns)
            add_row(reader);
        else
            add_tokens(reader, reader->start, reader->end);
        /* Spaces count, as in a picture, unless they may be a value's padding. */
        if (!reader->has_value)
            reader->shape = key_of_bytes(reader->start, (size_t)(reader->end - reader->start));
        return true;
    }
    free(reader->tokens);
    reader->tokens = NULL;
    reader->capacity = 0;
    return false;
}
