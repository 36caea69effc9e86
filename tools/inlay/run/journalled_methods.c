#include "run/journalled_methods.h"

#include <string.h>

#include "base/memory.h"
#include "base/message.h"

struct name {
    const char *text; /* in the journal */
    uint32_t hash;    /* 0 until it is needed */
};

struct reader {
    inlay_builder *builder;
    inlay_error *error;
    struct name *names; /* by number */
    size_t name_count;
    inlay_node parents[INLAY_MAX_DEPTH + 2]; /* by the depth of their children */
    uint32_t deepest;                        /* that the next node may be */
};

/* The part of an event that is still to be read. */
struct unread {
    const char *next, *end;
};

/* Each function that returns false has set the error. */
static bool fail_on_damage(const struct reader *reader)
{
    describe_failure(reader->error, "the program overwrote its journal");
    return false;
}

/* NULL at the end, or if the text has no end. */
static const char *take_text(struct unread *texts)
{
    const char *text = texts->next;
    const char *end = memchr(text, '\0', (size_t)(texts->end - text));
    texts->next = end ? end + 1 : text;
    return end ? text : NULL;
}

static bool add_attributes(struct reader *reader, inlay_node node, struct unread texts)
{
    while (texts.next < texts.end) {
        const char *key = take_text(&texts), *value = take_text(&texts);
        if (!key || !value)
            return fail_on_damage(reader);
        if (inlay_builder_attribute(reader->builder, node, key, value, reader->error) != INLAY_OK)
            return false;
    }
    return true;
}

/* Only the name of a root or an inline has its signature, and so a hash. */
static inlay_entry entry_of(const struct recorded_node *node, struct name *name, const char *reason)
{
    bool has_hash = name->text && !(node->flags & INLAY_FAILED);
    if (has_hash && !name->hash)
        name->hash = inlay_name_hash(name->text);
    inlay_method method = {.token = node->token, .hash = has_hash ? name->hash : 0, .id = node->id};
    return (inlay_entry){
        .method = method,
        .name = name->text,
        .reason = reason,
        .offset = node->place,
        .variant = node->place,
        .il_size = node->il_size,
        .flags = node->flags | (method.token || method.hash || method.id ? 0U : INLAY_UNIDENTIFIED),
    };
}

static bool add_node(struct reader *reader, const struct recorded_node *node, struct unread texts)
{
    const char *new_name = take_text(&texts), *reason = take_text(&texts);
    if (!new_name || !reason || node->depth > reader->deepest || node->name_number >= reader->name_count)
        return fail_on_damage(reader);
    struct name *name = &reader->names[node->name_number];
    if (new_name[0] && node->name_number)
        *name = (struct name){.text = new_name};
    inlay_entry entry = entry_of(node, name, reason);
    inlay_node *added = &reader->parents[node->depth + 1];
    reader->deepest = node->depth < INLAY_MAX_DEPTH ? node->depth + 1U : INLAY_MAX_DEPTH;
    return inlay_builder_add(reader->builder, reader->parents[node->depth], &entry, added, reader->error) ==
               INLAY_OK &&
           add_attributes(reader, *added, texts);
}

static bool add_method(struct reader *reader, struct unread nodes)
{
    for (reader->deepest = 0; nodes.next < nodes.end;) {
        struct recorded_node node;
        size_t left = (size_t)(nodes.end - nodes.next);
        if (left < sizeof node)
            return fail_on_damage(reader);
        memcpy(&node, nodes.next, sizeof node);
        if (left - sizeof node < node.text_size)
            return fail_on_damage(reader);
        const char *texts = nodes.next + sizeof node;
        nodes.next = texts + node.text_size;
        if (!add_node(reader, &node, (struct unread){texts, nodes.next}))
            return false;
    }
    return true;
}

static bool begin(struct reader *reader, struct unread attributes)
{
    const inlay_entry script = {.unlisted_methods = INLAY_FALLBACK_HOST,
                                .unlisted_calls = INLAY_FALLBACK_NOINLINE};
    return inlay_builder_new(&reader->builder, reader->error) == INLAY_OK &&
           inlay_builder_set(reader->builder, INLAY_SCRIPT, &script, reader->error) == INLAY_OK &&
           add_attributes(reader, INLAY_SCRIPT, attributes);
}

/* `*good_size` gets the size of the events that were read without a fault. */
static bool read_events(struct reader *reader, const struct journal_file *journal, size_t *good_size)
{
    struct journal_entry it;
    *good_size = 0;
    for (size_t position = 0; journal_next(journal, &position, &it); *good_size = position) {
        struct unread bytes = {journal->bytes + position - it.event.text_size, journal->bytes + position};
        if (it.event.kind == RECORDING_BEGUN && !reader->builder && !begin(reader, bytes))
            return false;
        if (it.event.kind == METHOD_RECORDED && reader->builder && !add_method(reader, bytes))
            return false;
    }
    return true;
}

/* A failure leaves no table. */
static bool build(inlay_table **table, const struct journal_file *journal, size_t *good_size,
                  inlay_error *error)
{
    /* A thread that was killed before its batch was written leaves a gap in the numbers. */
    enum { MOST_UNWRITTEN_NAMES = 1 << 18 };
    struct reader reader = {
        .error = error, .name_count = journal->size / sizeof(struct recorded_node) + MOST_UNWRITTEN_NAMES};
    reader.names = memory_zeroed(reader.name_count, sizeof *reader.names);
    bool is_whole = read_events(&reader, journal, good_size);
    free(reader.names);
    *table = NULL;
    if (is_whole && reader.builder)
        return inlay_builder_finish(reader.builder, table, error) == INLAY_OK;
    inlay_builder_free(reader.builder);
    return is_whole;
}

bool journalled_methods_build(inlay_table **table, const struct journal_file *journal, inlay_error *error)
{
    LOCAL_STRINGS(strings);
    inlay_error cause;
    struct journal_file good_part = *journal;
    if (build(table, journal, &good_part.size, &cause))
        return true;
    describe_failure(error, "the recording of %s is incomplete: %s", escaped(strings, journal->program),
                     cause.message);
    /* Half a method would veto its other calls, so the table is built again without it. */
    build(table, &good_part, &(size_t){0}, &cause);
    return false;
}
