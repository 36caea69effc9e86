/*
 * The method's own name has dots in it, and nothing marks where its class ends. The log may name the class
 * elsewhere, and otherwise the interface's namespace can often be recognised.
 */
#include "format/events/interfaces.h"

#include "base/map.h"
#include "format/lines.h"

struct speller {
    struct log *log;
    struct map classes; /* the keys of those that the log names */
    struct map names;   /* from each name that was looked at to its right spelling */
};

static uint64_t key_with(uint64_t key, struct span text)
{
    for (size_t i = 0; i < text.size; i++)
        key = inl_mix(key + (unsigned char)text.data[i] + 1);
    return key;
}

static struct span class_of(const struct speller *speller, text_id name)
{
    struct span text = inl_span(inl_builder_text(speller->log->builder, name));
    size_t colon = inl_index_of(text, ":");
    return inl_head(text, colon < text.size && !inl_starts_with(inl_tail(text, colon), "::") ? colon : 0);
}

/* Takes the text up to the next dot that is not in brackets, and that dot. */
static struct span take_scope(struct span *text)
{
    size_t size = 0;
    for (size_t depth = 0; size < text->size && (depth || text->data[size] != '.'); size++) {
        depth += text->data[size] == '[' || text->data[size] == '<';
        depth -= depth && (text->data[size] == ']' || text->data[size] == '>');
    }
    struct span scope = inl_head(*text, size);
    *text = inl_tail(*text, size + (size < text->size));
    return scope;
}

static bool is_nested_or_generic(struct span scope)
{
    scope = inl_head(scope, inl_index_of(scope, "<"));
    return inl_contains(scope, "+") || inl_contains(scope, "`");
}

static bool ends_in_interface(struct span text)
{
    struct span last = text;
    while (text.size)
        last = take_scope(&text);
    return last.size > 2 && last.data[0] == 'I' && last.data[1] >= 'A' && last.data[1] <= 'Z' &&
           !is_nested_or_generic(last);
}

static bool starts_namespace(struct span scope, struct span outermost)
{
    return inl_span_is(scope, "System") || inl_span_is(scope, "Microsoft") ||
           (scope.size == outermost.size && memcmp(scope.data, outermost.data, scope.size) == 0);
}

/* How much of what was taken for a class is the class. */
static size_t true_class_size(const struct speller *speller, struct span text)
{
    bool has_interface = ends_in_interface(text);
    struct span rest = text, outermost = take_scope(&rest);
    size_t guess = text.size;
    uint64_t key = 0;
    for (struct span scope = outermost; rest.size; key = key_with(key, inl_span("."))) {
        size_t size = text.size - rest.size - 1;
        key = key_with(key, scope);
        if (is_nested_or_generic(scope) || (has_interface && inl_map_get(&speller->classes, key)))
            return size;
        scope = take_scope(&rest);
        if (has_interface && guess == text.size && starts_namespace(scope, outermost))
            guess = size;
    }
    return guess;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the other visitor changes the name */
static inlay_status note_class(struct speller *speller, text_id *name)
{
    uint64_t key = key_with(0, class_of(speller, *name));
    if (!inl_map_get(&speller->classes, key) && !inl_map_add(&speller->classes, key, 1))
        return inl_fail_memory(speller->log->error);
    return INLAY_OK;
}

static inlay_status move_colon(struct log *log, text_id *name, size_t from, size_t to)
{
    log->spelling.size = 0;
    inl_buffer_text(&log->spelling, inl_builder_text(log->builder, *name));
    if (!log->spelling.failed) {
        log->spelling.data[from] = '.';
        log->spelling.data[to] = ':';
    }
    return inl_log_intern_spelling(log, name);
}

static inlay_status respell(struct speller *speller, text_id *name)
{
    text_id logged = *name, known = inl_map_get(&speller->names, logged);
    if (known) {
        *name = known;
        return INLAY_OK;
    }
    struct span class_name = class_of(speller, logged);
    size_t size = true_class_size(speller, class_name);
    if (size < class_name.size)
        INL_TRY(move_colon(speller->log, name, class_name.size, size));
    return inl_map_add(&speller->names, logged, *name) ? INLAY_OK : inl_fail_memory(speller->log->error);
}

static inlay_status visit_names(struct speller *speller, inlay_status (*visit)(struct speller *, text_id *))
{
    struct event *events = BUFFER_ITEMS(speller->log->events, struct event);
    for (size_t i = 0; i < BUFFER_LENGTH(speller->log->events, struct event); i++) {
        text_id *names[] = {&events[i].root, &events[i].inliner, &events[i].inlinee};
        for (size_t role = 0; role < sizeof names / sizeof *names; role++)
            if (*names[role])
                INL_TRY(visit(speller, names[role]));
    }
    return INLAY_OK;
}

inlay_status inl_log_respell_implementations(struct log *log)
{
    struct speller speller = {.log = log};
    inlay_status status = visit_names(&speller, note_class);
    if (status == INLAY_OK)
        status = visit_names(&speller, respell);
    inl_map_free(&speller.classes);
    inl_map_free(&speller.names);
    return status;
}
