#include "format/events/log.h"

#include "format/lines.h"

struct replacement {
    const char *from, *to;
};

/* What a dump in XML, or a cell of a spreadsheet, has in place of a character. */
static const struct replacement escapes[] = {
    {"&lt;", "<"}, {"&gt;", ">"}, {"&amp;", "&"}, {"&apos;", "'"}, {"&quot;", "\""}, {"\"\"", "\""}, {0},
};

/* IL assembler's words before a type, which the JIT does not print. */
static const struct replacement type_words[] = {{"value class ", ""}, {"class ", ""}, {0}};

static bool take_replaced(struct buffer *out, struct span *text, const struct replacement *replacement)
{
    for (; replacement->from; replacement++) {
        if (text->data[0] == replacement->from[0] && inl_take(text, replacement->from)) {
            inl_buffer_text(out, replacement->to);
            return true;
        }
    }
    return false;
}

static void append(struct buffer *out, struct span text, bool has_types)
{
    while (text.size) {
        if (take_replaced(out, &text, escapes) || (has_types && take_replaced(out, &text, type_words)))
            continue;
        inl_buffer_append(out, text.data, 1);
        text = inl_tail(text, 1);
    }
}

/* Where the parameters start. A function pointer has parentheses too, so the search is from the end. */
static size_t find_parameters(struct span signature)
{
    size_t depth = 0;
    for (size_t at = signature.size; at > 0; at--) {
        depth += signature.data[at - 1] == ')';
        if (signature.data[at - 1] == '(' && depth && --depth == 0)
            return at - 1;
    }
    return signature.size;
}

/* "instance bool  (int32)" becomes "(int32):bool:this". */
static void append_signature(struct buffer *out, struct span signature)
{
    size_t at = find_parameters(signature);
    if (at == signature.size)
        return;
    struct span result = inl_without_blanks(inl_head(signature, at));
    bool has_this = inl_take(&result, "instance ");
    inl_take(&result, "generic ");
    append(out, inl_tail(signature, at), true);
    if (result.size && !inl_span_is(result, "void")) {
        inl_buffer_text(out, ":");
        append(out, result, true);
    }
    if (has_this)
        inl_buffer_text(out, ":this");
}

inlay_status inl_log_intern_spelling(struct log *log, text_id *id)
{
    if (!inl_buffer_string(&log->spelling))
        return inl_fail_memory(log->error);
    return inl_builder_intern(log->builder, (struct span){log->spelling.data, log->spelling.size}, id,
                              log->error);
}

inlay_status inl_log_method(struct log *log, struct span class_name, struct span method,
                            struct span signature, text_id *name)
{
    *name = 0;
    if (!method.size || inl_span_is(method, "<null>") || inl_span_is(method, "&lt;null&gt;"))
        return INLAY_OK;
    log->spelling.size = 0;
    append(&log->spelling, inl_span_is(class_name, "dynamicClass") ? inl_span("(dynamicClass)") : class_name,
           false);
    inl_buffer_text(&log->spelling, class_name.size ? ":" : "");
    append(&log->spelling, method, false);
    append_signature(&log->spelling, inl_without_blanks(signature));
    return inl_log_intern_spelling(log, name);
}

/*
 * The last dot outside brackets, or the first of two, as in "Cart..ctor". A class's type arguments end it, so
 * after them the dots of an explicit implementation stay with the method.
 */
static size_t find_method_dot(struct span dotted)
{
    size_t dot = dotted.size;
    size_t depth = 0;
    for (size_t at = 1; at < dotted.size; at++) {
        char previous = dotted.data[at - 1];
        depth += previous == '[' || previous == '<';
        depth -= depth && (previous == ']' || previous == '>');
        if (dotted.data[at] != '.' || depth || previous == '.')
            continue;
        dot = at;
        if (previous == ']')
            break;
    }
    return dot;
}

inlay_status inl_log_dotted_method(struct log *log, struct span dotted, struct span signature, text_id *name)
{
    size_t dot = find_method_dot(dotted);
    if (dot == dotted.size)
        return inl_log_method(log, inl_span(""), dotted, signature, name);
    return inl_log_method(log, inl_head(dotted, dot), inl_tail(dotted, dot + 1), signature, name);
}

inlay_status inl_log_failure(struct log *log, struct span reason, struct event *event)
{
    event->failed = true;
    log->spelling.size = 0;
    append(&log->spelling, inl_without_blanks(reason), false);
    return inl_log_intern_spelling(log, &event->reason);
}

inlay_status inl_log_add(struct log *log, const struct event *event)
{
    return inl_buffer_append(&log->events, event, sizeof *event) ? INLAY_OK : inl_fail_memory(log->error);
}
