/* An event on one line, as fields: InlinerName="Fill" InlineeName="Seal" FailReason="too deep". */
#include "format/events/log.h"
#include "format/lines.h"

/* Finds NAME="VALUE". LTTng puts blanks around the =, and a cell of a spreadsheet doubles the quotes. */
static bool find_field(struct span line, const char *name, struct span *value)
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

static bool has_field(struct span line, const char *name)
{
    struct span value;
    return find_field(line, name, &value);
}

static bool recognises(struct span line)
{
    return has_field(line, "InlineeName");
}

struct role {
    const char *class_field, *method_field, *signature_field;
};

static const struct role root = {"MethodBeingCompiledNamespace", "MethodBeingCompiledName",
                                 "MethodBeingCompiledNameSignature"};
static const struct role inliner = {"InlinerNamespace", "InlinerName", "InlinerNameSignature"};
static const struct role inlinee = {"InlineeNamespace", "InlineeName", "InlineeNameSignature"};

static inlay_status fail_for_lack_of(struct log *log, const char *field)
{
    return inl_fail(log->error, INLAY_ERROR_FORMAT,
                    "this event has no whole %s; the line may have been cut or wrapped", field);
}

/* A field that is left out is empty, but one that is cut short is an error. */
static inlay_status read_field(struct log *log, struct span line, const char *name, struct span *value)
{
    *value = inl_span("");
    return find_field(line, name, value) || !value->size ? INLAY_OK : fail_for_lack_of(log, name);
}

static inlay_status read_method(struct log *log, struct span line, const struct role *role, text_id *name)
{
    struct span class_name, method, signature;
    INL_TRY(read_field(log, line, role->class_field, &class_name));
    INL_TRY(read_field(log, line, role->method_field, &method));
    INL_TRY(read_field(log, line, role->signature_field, &signature));
    return inl_log_method(log, class_name, method, signature, name);
}

static bool is_inlining_event(struct span line)
{
    /* The events of tail calls have a root too, with a caller and a callee. */
    return has_field(line, inliner.class_field) || has_field(line, inliner.method_field) ||
           recognises(line) || (has_field(line, root.class_field) && !has_field(line, "CallerNamespace"));
}

static inlay_status read_line(struct log *log, struct span line)
{
    if (!is_inlining_event(line))
        return INLAY_OK;
    if (!has_field(line, inliner.method_field) || !recognises(line))
        return fail_for_lack_of(log, recognises(line) ? inliner.method_field : inlinee.method_field);

    struct event event = {.line_start = log->line_start};
    INL_TRY(read_method(log, line, &root, &event.root));
    INL_TRY(read_method(log, line, &inliner, &event.inliner));
    INL_TRY(read_method(log, line, &inlinee, &event.inlinee));
    event.root = event.root ? event.root : event.inliner;

    struct span reason;
    if (find_field(line, "FailReason", &reason))
        INL_TRY(inl_log_failure(log, reason, &event));
    else if (inl_contains(line, " FailAlways") || inl_contains(line, "FailReason=") ||
             inl_contains(line, "InliningFailed "))
        return fail_for_lack_of(log, "FailReason");
    return inl_log_add(log, &event);
}

const struct dialect inl_fields_dialect = {.recognises = recognises, .read_line = read_line};
