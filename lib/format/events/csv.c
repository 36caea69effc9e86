/* The table of inlining decisions that PerfView's JITStats view exports, as it is or saved by a spreadsheet.
 */
#include "format/events/interfaces.h"
#include "format/lines.h"

enum { COLUMN_ROOT, COLUMN_INLINER, COLUMN_INLINEE, COLUMN_REASON, COLUMN_COUNT };

/* The first title is PerfView's own, with "Begin" for "Being". The last is the same, corrected. */
static const char *const titles[COLUMN_COUNT + 1] = {"MethodBeginCompiled", "Inliner", "Inlinee",
                                                     "FailureReason", "MethodBeingCompiled"};

/* The separator is NULL in the result if the line is not a header. */
static struct csv_header parse_header(struct span line)
{
    if (!inl_contains(line, "nlinee") && !inl_contains(line, "NLINEE"))
        return (struct csv_header){0};
    struct csv_header header = inl_csv_header(line, titles, COLUMN_COUNT + 1);
    if (!header.places[COLUMN_ROOT])
        header.places[COLUMN_ROOT] = header.places[COLUMN_COUNT];
    return header.places[COLUMN_INLINER] && header.places[COLUMN_INLINEE] ? header : (struct csv_header){0};
}

static bool recognises(struct span line)
{
    return parse_header(line).separator != NULL;
}

static inlay_status read_row(struct log *log, struct span line)
{
    struct span cells[MAX_COLUMNS] = {0};
    INL_TRY(inl_csv_row(&log->header, line, cells, log->error));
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
    event.order = event.failed; /* PerfView lists all the inlines first */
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

const struct dialect inl_csv_dialect = {
    .recognises = recognises, .read_line = read_line, .finish = inl_log_respell_implementations};
