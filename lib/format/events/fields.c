/*
 * An event on one line, as fields: InlinerName="Fill" InlineeName="Seal" FailReason="too deep". In a table
 * from PerfView's Events view, any of the fields may have a column of its own instead.
 */
#include <float.h>

#include "format/events/log.h"
#include "format/lines.h"

/* A method has three fields in a row: its class, its name and its signature. */
enum { CLASS, METHOD, SIGNATURE };
enum { ROOT = 0, INLINER = 3, INLINEE = 6, REASON = 9, TIME, FIELD_COUNT };

static const char *const names[FIELD_COUNT] = {
    "MethodBeingCompiledNamespace",
    "MethodBeingCompiledName",
    "MethodBeingCompiledNameSignature",
    "InlinerNamespace",
    "InlinerName",
    "InlinerNameSignature",
    "InlineeNamespace",
    "InlineeName",
    "InlineeNameSignature",
    "FailReason",
    "TimeMSec",
};

struct row {
    struct span line, cells[MAX_COLUMNS];
};

/* Finds NAME="VALUE". LTTng puts blanks around the =, and a cell of a spreadsheet doubles the quotes. */
static bool find_in_line(struct span line, const char *name, struct span *value)
{
    while (line.size) {
        line = inl_tail(line, inl_index_of(line, name));
        if (!inl_take(&line, name) || !(inl_take(&line, "=\"") || inl_take(&line, " = \"")))
            continue;
        /* Two quotes are an empty value if the field ends there, and otherwise one doubled quote. */
        if (line.size > 1 && line.data[0] == '"' && !strchr(" ,*/", line.data[1]))
            line = inl_tail(line, 1);
        *value = inl_head(line, inl_index_of(line, "\""));
        return value->size < line.size;
    }
    return false;
}

static bool find_field(const struct row *row, size_t field, struct span *value)
{
    if (!row->cells[field].size)
        return find_in_line(row->line, names[field], value);
    *value = row->cells[field];
    return true;
}

static bool has_field(const struct row *row, size_t field)
{
    struct span value;
    return find_field(row, field, &value);
}

static struct csv_header parse_header(struct span line)
{
    static const char *const signs[] = {"nlinee", "NLINEE", "MSec", "MSEC", "msec"};
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++)
        if (inl_contains(line, signs[i]) && !inl_contains(line, "="))
            return inl_csv_header(line, names, FIELD_COUNT);
    return (struct csv_header){0};
}

static bool recognises(struct span line)
{
    struct span value;
    return find_in_line(line, names[INLINEE + METHOD], &value) || parse_header(line).places[INLINEE + METHOD];
}

static inlay_status fail_for_lack_of(struct log *log, size_t field)
{
    return inl_fail(log->error, INLAY_ERROR_FORMAT,
                    "this event has no whole %s; the line may have been cut or wrapped", names[field]);
}

static inlay_status read_method(struct log *log, const struct row *row, size_t role, text_id *name)
{
    struct span parts[] = {inl_span(""), inl_span(""), inl_span("")};
    /* A field that is left out is empty, but one that is cut short is an error. */
    for (size_t part = CLASS; part <= SIGNATURE; part++)
        if (!find_field(row, role + part, &parts[part]) && parts[part].size)
            return fail_for_lack_of(log, role + part);
    return inl_log_method(log, parts[CLASS], parts[METHOD], parts[SIGNATURE], name);
}

/* Reads "1,234.5", and "1.234,5" in a table whose separator is not the comma. */
static double read_decimal(struct span cell, const char *separator)
{
    size_t mark = cell.size;
    for (size_t at = 0; at < cell.size; at++)
        if (cell.data[at] == '.' || (cell.data[at] == ',' && separator[0] != ','))
            mark = at;
    double digits = 0, scale = 1;
    for (size_t at = 0; at < cell.size && at < DBL_DIG + DBL_DIG; at++) {
        if (cell.data[at] < '0' || cell.data[at] > '9')
            continue;
        digits = 10 * digits + (cell.data[at] - '0');
        scale *= at > mark ? 10 : 1;
    }
    return digits / scale;
}

/* A spreadsheet may add an exponent, as in 1.2E+04. */
static double read_time(struct span cell, const char *separator)
{
    if (!cell.size)
        return 0;
    size_t size = inl_index_of(inl_head(cell, inl_index_of(cell, "E")), "e");
    struct span power = inl_at_most(inl_tail(cell, size), strlen("E+04"));
    double time = read_decimal(inl_head(cell, size), separator);
    for (int left = (int)read_decimal(power, separator); left > 0; left--)
        time = inl_contains(power, "-") ? time / 10 : time * 10;
    return time;
}

static bool is_inlining_event(const struct row *row)
{
    /* The events of tail calls have a root too, with a caller and a callee. */
    struct span value;
    return has_field(row, INLINER + CLASS) || has_field(row, INLINER + METHOD) ||
           has_field(row, INLINEE + METHOD) ||
           (has_field(row, ROOT + CLASS) && !find_in_line(row->line, "CallerNamespace", &value) &&
            !inl_contains(row->line, "TailCall"));
}

static bool is_failure(struct span line)
{
    struct span after = inl_tail(line, inl_index_of(line, "InliningFailed"));
    return inl_contains(line, " FailAlways") || inl_contains(line, "FailReason=") ||
           (inl_take(&after, "InliningFailed") && after.size && strchr(" \t,;", after.data[0]));
}

static inlay_status read_event(struct log *log, const struct row *row)
{
    if (!has_field(row, INLINEE + METHOD))
        return fail_for_lack_of(log, INLINEE + METHOD);
    if (!has_field(row, INLINER + METHOD))
        return fail_for_lack_of(log, INLINER + METHOD);

    struct event event = {.line_start = log->line_start,
                          .order = read_time(row->cells[TIME], log->header.separator)};
    INL_TRY(read_method(log, row, ROOT, &event.root));
    INL_TRY(read_method(log, row, INLINER, &event.inliner));
    INL_TRY(read_method(log, row, INLINEE, &event.inlinee));
    event.root = event.root ? event.root : event.inliner;

    struct span reason;
    if (find_field(row, REASON, &reason))
        INL_TRY(inl_log_failure(log, reason, &event));
    else if (is_failure(row->line))
        return fail_for_lack_of(log, REASON);
    return inl_log_add(log, &event);
}

static bool has_columns_of_fields(const struct csv_header *header)
{
    for (size_t field = 0; field < TIME; field++)
        if (header->places[field])
            return true;
    return false;
}

static inlay_status read_line(struct log *log, struct span line)
{
    struct csv_header header = parse_header(line);
    if (header.separator || inl_starts_with(line, "```")) {
        log->header = header;
        return INLAY_OK;
    }
    struct row row = {.line = line};
    /* If only the time comes from a cell, a row need not be well formed. */
    if (has_columns_of_fields(&log->header))
        INL_TRY(inl_csv_row(&log->header, line, row.cells, log->error));
    else if (log->header.separator)
        inl_csv_row(&log->header, line, row.cells, &(inlay_error){0});
    return is_inlining_event(&row) ? read_event(log, &row) : INLAY_OK;
}

const struct dialect inl_fields_dialect = {.recognises = recognises, .read_line = read_line};
