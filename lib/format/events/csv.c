/* The table of inlining decisions that PerfView's JITStats view exports, as it is or saved by a spreadsheet.
 */
#include <strings.h>

#include "format/events/log.h"
#include "format/lines.h"

/* The first title is PerfView's own, with "Begin" for "Being". */
static const char *const titles[COLUMN_COUNT] = {"MethodBeginCompiled", "Inliner", "Inlinee",
                                                 "FailureReason"};

enum { MAX_HEADER = 1024 };

/* Takes a cell and its separator. Returns false if a quote is not closed. */
static bool take_cell(struct span *line, const char *separator, struct span *cell)
{
    bool is_quoted = false;
    size_t size = 0;
    for (; size < line->size && (is_quoted || line->data[size] != separator[0]); size++)
        is_quoted ^= line->data[size] == '"';
    *cell = inl_without_blanks(inl_head(*line, size));
    *line = inl_tail(*line, size);
    inl_take(line, separator);
    if (inl_take(cell, "\""))
        inl_take_last(cell, "\"");
    *cell = inl_without_blanks(*cell);
    return !is_quoted;
}

/* Case, spaces and underscores do not matter. */
static bool is_title(struct span cell, const char *title)
{
    for (size_t i = 0; i < cell.size; i++) {
        if (cell.data[i] == ' ' || cell.data[i] == '_')
            continue;
        if (!*title || strncasecmp(&cell.data[i], title++, 1) != 0)
            return false;
    }
    return !*title;
}

static struct csv_header header_with(struct span line, const char *separator)
{
    struct csv_header header = {.separator = separator};
    for (struct span cell; line.size && take_cell(&line, separator, &cell);) {
        header.width++;
        for (size_t column = 0; column < COLUMN_COUNT; column++)
            if (is_title(cell, titles[column]))
                header.places[column] = header.width;
        if (is_title(cell, "MethodBeingCompiled"))
            header.places[COLUMN_ROOT] = header.width;
    }
    return header.places[COLUMN_INLINER] && header.places[COLUMN_INLINEE] ? header : (struct csv_header){0};
}

/* The separator is that of the user's locale. It is NULL in the result if the line is not a header. */
static struct csv_header parse_header(struct span line)
{
    static const char *const separators[] = {",", ";", "\t"};
    struct csv_header header = {0};
    if (line.size > MAX_HEADER || (!inl_contains(line, "nlinee") && !inl_contains(line, "NLINEE")))
        return header;
    for (size_t i = 0; !header.separator && i < sizeof separators / sizeof *separators; i++)
        header = header_with(line, separators[i]);
    return header;
}

static bool recognises(struct span line)
{
    return parse_header(line).separator != NULL;
}

static inlay_status split_row(struct log *log, struct span line, struct span cells[COLUMN_COUNT])
{
    const struct csv_header *header = &log->header;
    for (size_t place = 1; line.size; place++) {
        struct span cell;
        if (!take_cell(&line, header->separator, &cell))
            return inl_fail(log->error, INLAY_ERROR_FORMAT, "a quote is not closed on this row");
        if (place > header->width && cell.size)
            return inl_fail(log->error, INLAY_ERROR_FORMAT,
                            "this row has more cells than the header; quote a name that has a '%s'",
                            header->separator);
        for (size_t column = 0; column < COLUMN_COUNT; column++)
            if (header->places[column] == place)
                cells[column] = cell;
    }
    return INLAY_OK;
}

static inlay_status read_row(struct log *log, struct span line)
{
    struct span cells[COLUMN_COUNT] = {0};
    INL_TRY(split_row(log, line, cells));
    size_t filled = 0;
    for (size_t column = 0; column < COLUMN_COUNT; column++)
        filled += cells[column].size > 0;
    if (filled == 0)
        return INLAY_OK;
    if (filled < COLUMN_COUNT)
        return inl_fail(log->error, INLAY_ERROR_FORMAT,
                        "a row needs a method, an inliner, an inlinee, and a reason or <success>");

    struct event event = {.line_start = log->line_start};
    struct span no_signature = inl_span("");
    INL_TRY(inl_log_dotted_method(log, cells[COLUMN_ROOT], no_signature, &event.root));
    INL_TRY(inl_log_dotted_method(log, cells[COLUMN_INLINER], no_signature, &event.inliner));
    INL_TRY(inl_log_dotted_method(log, cells[COLUMN_INLINEE], no_signature, &event.inlinee));
    if (!inl_span_is(cells[COLUMN_REASON], "<success>"))
        INL_TRY(inl_log_failure(log, cells[COLUMN_REASON], &event));
    return inl_log_add(log, &event);
}

static inlay_status start_table(struct log *log, struct csv_header header)
{
    log->header = (struct csv_header){0};
    for (size_t column = 0; column < COLUMN_COUNT; column++)
        if (!header.places[column])
            return inl_fail(log->error, INLAY_ERROR_FORMAT, "the table has no column %s", titles[column]);
    log->header = header;
    return INLAY_OK;
}

/* A table runs from its header to the end, a code fence, or the header of another export. */
static inlay_status read_line(struct log *log, struct span line)
{
    struct csv_header header = parse_header(line);
    if (header.separator)
        return start_table(log, header);
    if (inl_starts_with(line, "```"))
        log->header = (struct csv_header){0};
    return log->header.separator ? read_row(log, line) : INLAY_OK;
}

const struct dialect inl_csv_dialect = {.recognises = recognises, .read_line = read_line};
