#include "format/events/read.h"

#include "format/events/forest.h"
#include "format/lines.h"
#include "format/notify.h"
#include "format/text/line.h"

static const struct dialect *dialect_of_line(struct span line)
{
    static const struct dialect *const dialects[] = {&inl_fields_dialect, &inl_diagnoser_dialect,
                                                     &inl_csv_dialect};
    line = inl_without_margin(line);
    for (size_t i = 0; i < sizeof dialects / sizeof(const struct dialect *); i++)
        if (dialects[i]->recognises(line))
            return dialects[i];
    return NULL;
}

bool inl_events_is_log_line(struct span line)
{
    return dialect_of_line(line) != NULL;
}

/* A damaged event is dropped if a crash cut it short or the caller asked for leniency. */
static inlay_status recover(struct log *log, inlay_status status, bool is_cut_off)
{
    struct source *source = log->source;
    if (status == INLAY_OK)
        return status;
    if (!log->error->line)
        inl_locate(log->error, inl_source_place(source, log->line_start));
    bool may_drop = is_cut_off ? !source->must_be_whole : source->options->flags & INLAY_LENIENT;
    if (status != INLAY_ERROR_FORMAT || !may_drop)
        return status;
    inl_warn_dropped(source, "event", log->error);
    return INLAY_OK;
}

static inlay_status read_lines(struct log *log, const struct dialect *dialect, struct buffer *cleaned)
{
    struct span whole = log->source->text;
    size_t reported = 0;
    for (struct span rest = whole; rest.size;) {
        struct span raw = inl_take_line(&rest);
        struct span line = inl_clean_line(raw, cleaned);
        if (cleaned->failed)
            return inl_fail_memory(log->error);
        line = inl_without_margin(line);
        if (line.size) {
            log->line_start = raw.data;
            INL_TRY(recover(log, dialect->read_line(log, line), raw.data + raw.size == rest.data));
        }
        inl_note_progress(log->source, whole.size - rest.size, &reported);
    }
    return dialect->finish ? recover(log, dialect->finish(log), true) : INLAY_OK;
}

inlay_status inl_events_read(struct source *source, inlay_builder *builder, inlay_error *error)
{
    const struct dialect *dialect = NULL;
    for (struct span rest = source->text; !dialect && rest.size;)
        dialect = dialect_of_line(inl_take_line(&rest));
    if (!dialect)
        return inl_fail(error, INLAY_ERROR_FORMAT, "this is not a log of inlining events");

    struct log log = {.source = source, .builder = builder, .error = error};
    struct buffer cleaned = {0};
    inlay_status status = read_lines(&log, dialect, &cleaned);
    if (status == INLAY_OK) {
        inl_warn(source->options, (struct place){.file = source->name},
                 "a log of events can be shown and counted but not replayed, and may show nested calls "
                 "directly in their root");
        status = inl_forest_build(&log);
    }
    if (status == INLAY_OK)
        status = inl_builder_mark_printout(builder, error);
    inl_buffer_free(&cleaned);
    inl_buffer_free(&log.events);
    inl_buffer_free(&log.spelling);
    return status;
}
