/*
 * BenchmarkDotNet's InliningDiagnoser: a line "Inliner:", a line "Inlinee:" and, for a failure, a line "Fail
 * Reason:". It does not say which method was being compiled, so each inliner is taken for a root.
 */
#include "format/events/interfaces.h"
#include "format/lines.h"

static bool recognises(struct span line)
{
    return inl_take(&line, "Inlinee:") && inl_take_blank(&line);
}

/* "Class.Method - SIGNATURE". */
static inlay_status read_method(struct log *log, struct span text, text_id *name)
{
    size_t dash = inl_index_of(text, " - ");
    struct span signature = inl_tail(text, dash);
    inl_take(&signature, " - ");
    if (signature.size && !inl_contains(signature, ")") && !inl_contains(signature, "<null>"))
        return inl_fail(log->error, INLAY_ERROR_FORMAT,
                        "the signature is not closed; the line may have been cut or wrapped");
    return inl_log_dotted_method(log, inl_without_blanks(inl_head(text, dash)), signature, name);
}

/* An event with no reason was a success. */
static inlay_status finish(struct log *log)
{
    bool lacks_inlinee = log->expects == EXPECTS_INLINEE;
    bool is_whole = log->expects == EXPECTS_REASON;
    log->expects = EXPECTS_INLINER;
    if (lacks_inlinee)
        return inl_fail_at(log->error, INLAY_ERROR_FORMAT,
                           inl_source_place(log->source, log->unfinished.line_start),
                           "no 'Inlinee:' line follows this one; it may have been cut or wrapped");
    return is_whole ? inl_log_add(log, &log->unfinished) : INLAY_OK;
}

static inlay_status read_inliner(struct log *log, struct span text)
{
    /* The previous event's fault must not lose this one. */
    inlay_status previous = finish(log);
    log->unfinished = (struct event){.line_start = log->line_start};
    INL_TRY(read_method(log, text, &log->unfinished.inliner));
    log->unfinished.root = log->unfinished.inliner;
    log->expects = EXPECTS_INLINEE;
    return previous;
}

static inlay_status read_inlinee(struct log *log, struct span text)
{
    if (log->expects != EXPECTS_INLINEE) {
        INL_TRY(finish(log));
        return inl_fail(log->error, INLAY_ERROR_FORMAT, "no whole 'Inliner:' line comes before this one");
    }
    log->expects = EXPECTS_INLINER;
    INL_TRY(read_method(log, text, &log->unfinished.inlinee));
    log->expects = EXPECTS_REASON;
    return INLAY_OK;
}

static inlay_status read_reason(struct log *log, struct span text)
{
    log->expects = EXPECTS_INLINER;
    INL_TRY(inl_log_failure(log, text, &log->unfinished));
    return inl_log_add(log, &log->unfinished);
}

static inlay_status read_line(struct log *log, struct span line)
{
    if (inl_take(&line, "Inliner:"))
        return read_inliner(log, line);
    if (inl_take(&line, "Inlinee:"))
        return read_inlinee(log, line);
    /* The TailCallDiagnoser prints reasons too, after lines of its own. */
    if (log->expects == EXPECTS_REASON && inl_take(&line, "Fail Reason:"))
        return read_reason(log, line);
    return inl_starts_with(line, "--") || inl_starts_with(line, "Caller:") ? finish(log) : INLAY_OK;
}

static inlay_status finish_log(struct log *log)
{
    inlay_status last_event = finish(log);
    INL_TRY(inl_log_respell_implementations(log));
    return last_event;
}

const struct dialect inl_diagnoser_dialect = {
    .recognises = recognises, .read_line = read_line, .finish = finish_log};
