#include "report/csv.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "base/text.h"

static void begin_cell(struct csv *csv)
{
    if (csv->follows_cell)
        putc(',', csv->out);
    csv->follows_cell = true;
}

/* Quotes do not stop a spreadsheet from interpreting a cell. */
static bool needs_apostrophe(const char *text)
{
    text += strspn(text, " ");
    return *text && (strchr("=+-@'", *text) || isdigit((unsigned char)text[*text == '.']));
}

void csv_text(struct csv *csv, const char *text)
{
    LOCAL_STRINGS(strings);
    begin_cell(csv);
    if (!text)
        return;
    text = escaped(strings, text);
    fputs(needs_apostrophe(text) ? "\"'" : "\"", csv->out);
    for (; *text; text++) {
        if (*text == '"')
            putc('"', csv->out);
        putc(*text, csv->out);
    }
    putc('"', csv->out);
}

void csv_word(struct csv *csv, const char *word)
{
    begin_cell(csv);
    fputs(word, csv->out);
}

void csv_bool(struct csv *csv, bool value)
{
    csv_word(csv, value ? "true" : "false");
}

void csv_integer(struct csv *csv, int64_t value)
{
    csv_integer_or_empty(csv, true, value);
}

void csv_integer_or_empty(struct csv *csv, bool known, int64_t value)
{
    begin_cell(csv);
    if (known)
        fprintf(csv->out, "%" PRId64, value);
}

void csv_end_row(struct csv *csv)
{
    putc('\n', csv->out);
    csv->follows_cell = false;
}
