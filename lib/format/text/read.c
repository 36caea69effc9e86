/*
 * Assembles lines into trees. A paste is often incomplete, so the identity or the parent of an entry may be
 * uncertain. Such an entry is kept, to be shown and counted, but it is marked as unidentified so that it can
 * never give a wrong verdict.
 */
#include "format/text/read.h"

#include <inttypes.h>

#include "base/escape.h"
#include "format/lines.h"
#include "format/notify.h"
#include "format/text/line.h"
#include "table/builder.h"
#include "table/name.h"
#include "table/rules/path.h"

/* Reasons why part of a paste may not replay. Each one gets a single warning. */
enum doubt {
    NO_ROOT,
    STARTS_MID_TREE,
    NO_HASHES,
    NO_IDENTITY,
    NO_OFFSETS,
    UNKNOWN_METHOD,
    SHORTENED_NAME,
    GARBLED_NAME,
    SHOWN_WITHOUT_HASH,
    PARENT_LEFT_OUT,
    RAGGED,
    INTERRUPTED,
    REPEATED_ORDINAL,
    NOT_A_CALL
};

static const char *const doubts[] = {
    [NO_ROOT] = "no 'Inlines into' line says which method these calls are in, so they cannot be replayed",
    [STARTS_MID_TREE] =
        "the paste starts inside a tree, so the depths of the calls before this one are not known",
    [NO_HASHES] = "names in this dialect do not give the JIT's hashes, so methods are matched by token alone",
    [NO_IDENTITY] = "this dialect has no tokens and its names give no hashes, so it cannot be replayed",
    [NO_OFFSETS] = "this dialect has no IL offsets, so a line stands for every call of its callee",
    [UNKNOWN_METHOD] = "the JIT did not name this method, so it cannot be replayed",
    [SHORTENED_NAME] = "this name is incomplete and gives no hash, so only a token can match it",
    [GARBLED_NAME] = "this name is not plain UTF-8 and gives no hash, so only a token can match it",
    [SHOWN_WITHOUT_HASH] =
        "this looks like 'inlay show' without --detailed, whose names may give the wrong hashes",
    [PARENT_LEFT_OUT] = "this call's parent may be among the lines left out, so it cannot be replayed",
    [RAGGED] = "the indentation does not show this call's parent, so it cannot be replayed",
    [INTERRUPTED] = "other text interrupts this tree; the calls after it are taken to belong to it",
    [REPEATED_ORDINAL] = "this ordinal is repeated in its tree; two trees may be mixed",
    [NOT_A_CALL] = "this line is skipped: it looks like a call, but has other text in front",
};

enum { INDENT_STEP = 2, ORDINALS_WATCHED = 64 };

/* A node that later lines may be nested in. */
struct ancestor {
    inlay_node node;
    size_t indent;
    size_t child_indent; /* 0 until it has a child whose place is sure */
};

/* The tree being read. */
struct tree {
    bool is_dropped, has_root_line, hashes_names;
    bool is_interrupted; /* by other text, since its last line */
    bool has_gap;        /* an ellipsis, since the last call whose place is sure */
    size_t gap_indent;
    uint64_t ordinals; /* a bit for each low one seen */
    uint32_t ordinal_count, highest_ordinal;
};

struct reader {
    struct source *source;
    inlay_builder *builder;
    inlay_error *error;
    struct span raw; /* the line, in the source */
    struct buffer cleaned;
    bool is_cleaned; /* `line` points into `cleaned` */
    struct tree_line line;
    struct tree tree;
    struct buffer ancestors; /* of struct ancestor, the root first */
    struct buffer plain[2];  /* text with its escapes undone */
    struct buffer via;       /* of the rule that is being read */
    struct buffer compiling; /* the method that a JitDump is about */
    uint32_t compiling_hash;
    inlay_entry script;
    bool has_script_line;
    uint64_t missing_inlines; /* that the ordinals of the closed trees skip */
    unsigned warned;          /* a bit for each doubt */
};

static struct place place_of_line(struct reader *reader)
{
    return inl_source_place(reader->source, reader->is_cleaned ? reader->raw.data : reader->line.body.data);
}

static void doubt(struct reader *reader, enum doubt cause)
{
    if (!(reader->warned & 1U << cause))
        inl_warn(reader->source->options, place_of_line(reader), "%s", doubts[cause]);
    reader->warned |= 1U << cause;
}

/* `*plain` is NULL for empty text, and is valid until the buffer is next used. */
static inlay_status unescape(struct reader *reader, struct span text, struct buffer *buffer,
                             const char **plain)
{
    *plain = NULL;
    if (!text.size)
        return INLAY_OK;
    buffer->size = 0;
    if (!inl_buffer_append(buffer, text.data, text.size))
        return inl_fail_memory(reader->error);
    buffer->size = inl_unescape(buffer->data, buffer->size);
    if (memchr(buffer->data, '\0', buffer->size))
        return inl_fail(reader->error, INLAY_ERROR_FORMAT, "text may not hold a NUL byte");
    *plain = inl_buffer_string(buffer);
    return *plain ? INLAY_OK : inl_fail_memory(reader->error);
}

static inlay_status attach(struct reader *reader, inlay_node node, const char *key, struct span text)
{
    const char *value = NULL;
    INL_TRY(unescape(reader, text, &reader->plain[0], &value));
    return value ? inlay_builder_attribute(reader->builder, node, key, value, reader->error) : INLAY_OK;
}

static bool is_whole_name(const char *name)
{
    return inl_name_has_signature(name) && !strstr(name, "...") && !strstr(name, "\u2026");
}

static bool is_being_compiled(const struct reader *reader)
{
    struct span name = reader->line.name;
    return reader->line.kind == LINE_ROOT && name.size && name.size == reader->compiling.size &&
           memcmp(name.data, reader->compiling.data, name.size) == 0;
}

/* Computes the hash if the line does not state it, or warns why there is none. */
static void identify(struct reader *reader, inlay_entry *entry)
{
    if (!entry->name) {
        if (!entry->method.token)
            doubt(reader, UNKNOWN_METHOD);
    } else if (is_being_compiled(reader)) {
        entry->method.hash = reader->compiling_hash;
    } else if (!reader->tree.hashes_names && !reader->line.hashes_names) {
        if (reader->tree.has_root_line)
            doubt(reader, entry->method.token ? NO_HASHES : NO_IDENTITY);
    } else if (!is_whole_name(entry->name)) {
        doubt(reader, SHORTENED_NAME);
    } else if (inl_name_is_garbled(entry->name)) {
        doubt(reader, GARBLED_NAME);
    } else {
        entry->method.hash = inlay_name_hash(entry->name);
        /* The JIT always prints TR=. A name that inlay shows may be from its XML, which alters some. */
        if (reader->line.has_offset && !reader->line.has_tree_id)
            doubt(reader, SHOWN_WITHOUT_HASH);
    }
}

static inlay_status add_ancestor(struct reader *reader, inlay_node parent, inlay_entry *entry, size_t indent)
{
    struct ancestor added = {.indent = indent};
    if (!entry->method.token && !entry->method.hash && !entry->method.id)
        entry->flags |= INLAY_UNIDENTIFIED;
    INL_TRY(inlay_builder_add(reader->builder, parent, entry, &added.node, reader->error));
    return inl_buffer_append(&reader->ancestors, &added, sizeof added) ? INLAY_OK
                                                                       : inl_fail_memory(reader->error);
}

static inlay_status add_line(struct reader *reader, inlay_node parent, bool has_sure_place)
{
    const struct tree_line *line = &reader->line;
    inlay_entry entry = line->entry;
    if (!inl_span_is(line->name, "<unknown>") && (line->states_hash || !inl_span_is(line->name, "callee")))
        INL_TRY(unescape(reader, line->name, &reader->plain[0], &entry.name));
    INL_TRY(unescape(reader, line->reason, &reader->plain[1], &entry.reason));
    if (!has_sure_place)
        entry.method = (inlay_method){0};
    else if (!line->states_hash)
        identify(reader, &entry);
    return add_ancestor(reader, parent, &entry, line->indent);
}

static struct ancestor *root_of(const struct reader *reader)
{
    return BUFFER_ITEMS(reader->ancestors, struct ancestor);
}

static void close_tree(struct reader *reader)
{
    const struct tree *tree = &reader->tree;
    if (tree->has_root_line && !tree->is_dropped && tree->highest_ordinal > tree->ordinal_count)
        reader->missing_inlines += tree->highest_ordinal - tree->ordinal_count;
    reader->tree = (struct tree){0};
    reader->ancestors.size = 0;
}

static inlay_status read_root(struct reader *reader)
{
    reader->tree.hashes_names = reader->line.hashes_names;
    INL_TRY(add_line(reader, INLAY_SCRIPT, true));
    return attach(reader, root_of(reader)->node, INLAY_KEY_POLICY, reader->line.policy);
}

/* Drops the ancestors that the line is not nested in. */
static struct ancestor *find_parent(struct reader *reader)
{
    struct tree_line *line = &reader->line;
    struct ancestor *root = root_of(reader);
    struct ancestor *parent = root + BUFFER_LENGTH(reader->ancestors, struct ancestor) - 1;

    /* A + that was typed in front of a line moved it by a column, which its neighbours were not. */
    if (line->has_marker && (line->indent + parent->indent) % INDENT_STEP)
        line->indent--;
    while (parent > root && parent->indent >= line->indent)
        parent--;
    reader->ancestors.size = (size_t)(parent + 1 - root) * sizeof *root;
    return parent;
}

static bool is_sure_child(const struct reader *reader, const struct ancestor *parent)
{
    const struct tree *tree = &reader->tree;
    size_t indent = reader->line.indent;
    bool is_root = parent == root_of(reader);
    if (tree->has_gap && !is_root && tree->gap_indent <= parent->indent)
        return false;
    if (parent->child_indent)
        return indent == parent->child_indent;
    if (tree->has_gap && indent > parent->indent + INDENT_STEP)
        return false;
    /* Copying often loses part of the first line's margin. */
    return is_root ? indent > parent->indent && indent >= INDENT_STEP
                   : indent >= parent->indent + INDENT_STEP;
}

static void check_continuity(struct reader *reader)
{
    struct tree *tree = &reader->tree;
    uint32_t ordinal = reader->line.ordinal;
    uint64_t bit = ordinal > 0 && ordinal < ORDINALS_WATCHED ? UINT64_C(1) << ordinal : 0;
    if (tree->is_interrupted)
        doubt(reader, INTERRUPTED);
    if (tree->ordinals & bit)
        doubt(reader, REPEATED_ORDINAL);
    tree->ordinals |= bit;
    tree->ordinal_count += ordinal > 0;
    if (ordinal > tree->highest_ordinal)
        tree->highest_ordinal = ordinal;
}

static inlay_status read_call(struct reader *reader)
{
    struct tree *tree = &reader->tree;
    struct tree_line *line = &reader->line;
    if (!reader->ancestors.size) {
        doubt(reader, NO_ROOT);
        INL_TRY(add_ancestor(reader, INLAY_SCRIPT, &(inlay_entry){0}, 0));
    }
    check_continuity(reader);
    if (!line->has_offset) {
        doubt(reader, NO_OFFSETS);
        line->entry.flags |= INLAY_ANY_OFFSET;
        line->hashes_names = true;
    }

    /* Nothing below a missing root can match, so there a call keeps its identity wherever it stands. */
    struct ancestor *parent = find_parent(reader);
    bool is_sure = !tree->has_root_line || is_sure_child(reader, parent);
    if (!tree->has_root_line && parent == root_of(reader) && line->indent < parent->child_indent)
        doubt(reader, STARTS_MID_TREE);
    if (is_sure) {
        parent->child_indent = line->indent;
        tree->has_gap = false;
    } else {
        doubt(reader, tree->has_gap ? PARENT_LEFT_OUT : RAGGED);
    }
    return add_line(reader, parent->node, is_sure);
}

static inlay_status read_script(struct reader *reader)
{
    const inlay_entry *stated = &reader->line.entry;
    reader->has_script_line = true;
    if (stated->unlisted_methods)
        reader->script.unlisted_methods = stated->unlisted_methods;
    if (stated->unlisted_calls)
        reader->script.unlisted_calls = stated->unlisted_calls;
    INL_TRY(inlay_builder_set(reader->builder, INLAY_SCRIPT, &reader->script, reader->error));
    INL_TRY(attach(reader, INLAY_SCRIPT, INLAY_KEY_HOST, reader->line.host));
    return attach(reader, INLAY_SCRIPT, INLAY_KEY_ID_SCHEME, reader->line.id_scheme);
}

/* `*via` is valid until the next rule. */
static inlay_status read_via(struct reader *reader, const char **via)
{
    reader->via.size = 0;
    for (struct span rest = reader->line.fields, word; (word = inl_take_word(&rest)).size;) {
        if (!inl_take_keyword(&word, "via="))
            continue;
        const char *step = NULL;
        INL_TRY(unescape(reader, word, &reader->plain[0], &step));
        const char *fault = inl_append_step(&reader->via, inl_span(step));
        if (fault)
            return inl_fail(reader->error, INLAY_ERROR_FORMAT, "%s", fault);
    }
    *via = inl_buffer_string(&reader->via);
    return *via ? INLAY_OK : inl_fail_memory(reader->error);
}

static inlay_status read_rule(struct reader *reader)
{
    const struct tree_line *line = &reader->line;
    inlay_rule rule = {
        .verdict = line->entry.flags & INLAY_FAILED ? INLAY_NOINLINE : INLAY_INLINE,
        .offset = line->entry.offset,
        .has_offset = line->has_offset && !(line->entry.flags & INLAY_ANY_OFFSET),
        .depth = line->depth,
        .guard = line->guard,
    };
    INL_TRY(read_via(reader, &rule.via));
    INL_TRY(unescape(reader, line->callee, &reader->plain[0], &rule.callee));
    INL_TRY(unescape(reader, line->root, &reader->plain[1], &rule.root));
    return inlay_builder_rule(reader->builder, &rule, reader->error);
}

static bool holds_content(enum line_kind kind)
{
    return kind == LINE_ROOT || kind == LINE_CALL || kind == LINE_SCRIPT || kind == LINE_RULE;
}

static bool is_in_tree(enum line_kind kind)
{
    return kind == LINE_ROOT || kind == LINE_CALL;
}

static inlay_status read_content(struct reader *reader)
{
    const struct tree_line *line = &reader->line;
    if (line->kind != LINE_CALL)
        close_tree(reader);
    if (line->kind == LINE_ROOT)
        reader->tree.has_root_line = true;
    if (reader->tree.is_dropped)
        return INLAY_OK;
    if (reader->raw.size > MAX_TREE_LINE)
        return inl_fail(reader->error, INLAY_ERROR_LIMIT, "this line exceeds the limit of 64 KiB for a name");
    if (line->problem)
        return inl_fail(reader->error, INLAY_ERROR_FORMAT, "%s", line->problem);
    inlay_status status = line->kind == LINE_CALL     ? read_call(reader)
                          : line->kind == LINE_ROOT   ? read_root(reader)
                          : line->kind == LINE_SCRIPT ? read_script(reader)
                                                      : read_rule(reader);
    reader->tree.is_interrupted = false;
    return status;
}

static void read_surroundings(struct reader *reader)
{
    const struct tree_line *line = &reader->line;
    struct tree *tree = &reader->tree;
    if (line->kind == LINE_START) {
        reader->compiling.size = 0;
        inl_buffer_append(&reader->compiling, line->name.data, line->name.size);
        reader->compiling_hash = line->entry.method.hash;
    }
    if (line->kind == LINE_START || line->kind == LINE_BOUNDARY)
        close_tree(reader);
    if (!reader->ancestors.size)
        return;
    if (line->kind == LINE_ELLIPSIS && (!tree->has_gap || line->indent < tree->gap_indent)) {
        tree->has_gap = true;
        tree->gap_indent = line->indent;
    }
    if (line->kind == LINE_OTHER) {
        tree->is_interrupted = true;
        struct span bracket = inl_tail(line->body, inl_index_of(line->body, "["));
        if (inl_parse_tree_line(bracket).kind == LINE_CALL)
            doubt(reader, NOT_A_CALL);
    }
}

/*
 * A damaged line makes its whole tree unreliable. The tree is dropped if a crash cut the line short or the
 * caller asked for leniency. Otherwise the error stands.
 */
static inlay_status recover(struct reader *reader, inlay_status status, bool is_cut_off)
{
    const struct source *source = reader->source;
    inl_locate(reader->error, place_of_line(reader));
    bool may_drop = is_cut_off ? !source->must_be_whole : source->options->flags & INLAY_LENIENT;
    if (status != INLAY_ERROR_FORMAT || !may_drop || !is_in_tree(reader->line.kind))
        return status;
    inl_warn_dropped(reader->source, "method", reader->error);
    if (reader->ancestors.size)
        inl_builder_drop(reader->builder, root_of(reader)->node);
    reader->tree.is_dropped = true;
    return INLAY_OK;
}

static inlay_status read_line(struct reader *reader, bool has_line_end)
{
    struct span text = inl_clean_line(inl_at_most(reader->raw, MAX_TREE_LINE), &reader->cleaned);
    if (reader->cleaned.failed)
        return inl_fail_memory(reader->error);
    reader->is_cleaned = text.data != reader->raw.data;
    reader->line = inl_parse_tree_line(text);
    if (!holds_content(reader->line.kind)) {
        read_surroundings(reader);
        return reader->compiling.failed ? inl_fail_memory(reader->error) : INLAY_OK;
    }
    inlay_status status = read_content(reader);
    return status == INLAY_OK ? status : recover(reader, status, !has_line_end);
}

static inlay_status note_missing_inlines(struct reader *reader)
{
    char count[sizeof "18446744073709551615"];
    if (!reader->missing_inlines)
        return INLAY_OK;
    snprintf(count, sizeof count, "%" PRIu64, reader->missing_inlines);
    return attach(reader, INLAY_SCRIPT, INLAY_KEY_MISSING_INLINES, inl_span(count));
}

static inlay_status read_lines(struct reader *reader)
{
    struct span whole = reader->source->text;
    size_t reported = 0;
    for (struct span rest = whole; rest.size;) {
        reader->raw = inl_take_line(&rest);
        INL_TRY(read_line(reader, reader->raw.data + reader->raw.size != rest.data));
        inl_note_progress(reader->source, whole.size - rest.size, &reported);
    }
    close_tree(reader);
    if (!reader->has_script_line)
        INL_TRY(inl_builder_mark_printout(reader->builder, reader->error));
    return note_missing_inlines(reader);
}

inlay_status inl_text_read(struct source *source, inlay_builder *builder, inlay_error *error)
{
    struct reader reader = {.source = source, .builder = builder, .error = error};
    inlay_status status = read_lines(&reader);
    inl_buffer_free(&reader.cleaned);
    inl_buffer_free(&reader.compiling);
    inl_buffer_free(&reader.via);
    inl_buffer_free(&reader.ancestors);
    inl_buffer_free(&reader.plain[0]);
    inl_buffer_free(&reader.plain[1]);
    return status;
}

bool inl_text_is_tree_line(struct span line)
{
    return holds_content(inl_parse_tree_line(line).kind);
}
