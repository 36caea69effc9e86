#include "policy/log.h"

#include <inttypes.h>

#include "base/escape.h"

static void append_quoted(struct buffer *line, const char *label, const char *text)
{
    inl_buffer_text(line, label);
    inl_buffer_text(line, " '");
    inl_append_escaped(line, text ? text : "n/a");
    inl_buffer_text(line, "'");
}

/* The host's locale may write a decimal comma, which a parser of the log would not expect. */
static void append_with_decimal_point(struct buffer *line, double value)
{
    size_t start = line->size;
    char *comma = inl_buffer_printf(line, "%g", value) ? strchr(line->data + start, ',') : NULL;
    if (comma)
        *comma = '.';
}

/* Sends the line to the host, and empties it. */
static void send_line(struct compilation *compilation, struct buffer *line)
{
    const char *text = inl_buffer_string(line);
    if (text)
        compilation->policy->log(compilation->user, text);
    else
        compilation->out_of_memory = true;
    line->size = 0;
}

static const char *callee_name(const struct attempt *attempt)
{
    /* Printing a signature may load types, unless the method is being compiled anyway. */
    bool is_compiled = attempt->state.decision == INLAY_SUCCESS || attempt->state.prejit;
    return inl_method_name(attempt->compilation, attempt->call.handle, is_compiled);
}

static void describe_estimate(struct buffer *line, const struct attempt *attempt)
{
    const struct estimate *estimate = &attempt->estimate;
    append_quoted(line, "INLINER: estimate for", callee_name(attempt));
    inl_buffer_printf(line, " is %" PRId32 ", threshold %" PRId32 " = call size %.0f * multiplier ",
                      estimate->callee_size, estimate->threshold, estimate->call_size);
    append_with_decimal_point(line, estimate->multiplier);
}

static void describe_decision(struct buffer *line, const struct attempt *attempt, const char *stage)
{
    append_quoted(line, "INLINER: during", stage);
    append_quoted(line, " result", inl_decision_text(attempt->state.decision));
    append_quoted(line, " reason", attempt->reason);
    append_quoted(line, " for", inl_method_name(attempt->compilation, attempt->caller, true));
    append_quoted(line, " calling", callee_name(attempt));
}

static void describe_mark(struct buffer *line, const struct attempt *attempt)
{
    append_quoted(line, "INLINER: marking", callee_name(attempt));
    append_quoted(line, " as never to be inlined, reason", attempt->reason);
}

void inl_log_attempt(const struct attempt *attempt, const char *stage, bool marks_callee)
{
    struct compilation *compilation = attempt->compilation;
    bool verbose = compilation->policy->flags & INLAY_VERBOSE_LOG;
    struct buffer line = {0};
    if (verbose && attempt->state.has_estimate) {
        describe_estimate(&line, attempt);
        send_line(compilation, &line);
    }
    describe_decision(&line, attempt, stage);
    send_line(compilation, &line);
    if (verbose && marks_callee) {
        describe_mark(&line, attempt);
        send_line(compilation, &line);
    }
    inl_buffer_free(&line);
}
