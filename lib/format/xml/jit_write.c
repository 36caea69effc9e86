#include "format/xml/jit_write.h"

#include <stdlib.h>

#include "format/digits.h"
#include "format/traverse.h"
#include "format/xml/markup.h"
#include "format/xml/write.h"

/* The JIT reads a longer line in pieces. */
enum { MAX_LINE = 255 };

/* What happens to a node in the output, and other things that are counted for a warning. */
enum fate {
    KEPT,
    NO_KEY,
    NO_OFFSET,
    DUPLICATE,
    FAILURE,
    NO_INLINES,
    RULE,
    FALLBACK,
    FINER_KEY,
    STATEMENT_OFFSET,
    UNKNOWN_PARENT_OFFSET,
    NAME_HASH,
    FATE_COUNT
};

static const struct {
    const char *what, *consequence;
} warnings[FATE_COUNT] = {
    [NO_KEY] = {"entries without a method token and a hash", "are left out: the JIT needs both"},
    [NO_OFFSET] = {"calls without an IL offset", "are left out: the JIT needs one"},
    [DUPLICATE] = {"duplicates", "are left out: the JIT reads one entry for each token, hash and offset"},
    [FAILURE] = {"failed calls", "are left out: the JIT rejects whatever is not listed"},
    [RULE] = {"rules", "are left out: the JIT has none"},
    [FALLBACK] = {"fallbacks", "are left out: the JIT rejects whatever is not listed"},
    [FINER_KEY] = {"entries with an id or a variant", "lose it: the JIT matches by token and hash"},
    [STATEMENT_OFFSET] =
        {"inlines that contain other inlines",
         "may lose the inner ones: since autumn 2021 the JIT looks up a parent by its statement's offset"},
    [UNKNOWN_PARENT_OFFSET] = {"inlines at an unknown offset",
                               "lose the inlines inside them: the JIT cannot find such a parent"},
    [NAME_HASH] = {"calls with the hash of their name",
                   "will not match: a JIT that reads decimal computes hashes differently"},
};

struct writer {
    struct output *output;
    struct markup markup;
    bool hex;
    unsigned char *fates; /* of each node */
    uint32_t counts[FATE_COUNT];
};

/* Sorted, entries that the JIT cannot tell apart are adjacent, with the one that inlay would choose first. */
enum { BY_PARENT, BY_TOKEN, BY_HASH, BY_OFFSET, BY_NODE, SORT_FIELDS };
struct sort_key {
    uint32_t fields[SORT_FIELDS];
};

static int compare_keys(const void *left, const void *right)
{
    const struct sort_key *a = left, *b = right;
    for (size_t i = 0; i < SORT_FIELDS; i++) {
        if (a->fields[i] != b->fields[i])
            return a->fields[i] < b->fields[i] ? -1 : 1;
    }
    return 0;
}

static enum fate fate_of_entry(const inlay_entry *entry)
{
    if (entry->flags & INLAY_FAILED)
        return FAILURE;
    if (!inl_is_method_token(entry->method.token) || !entry->method.hash)
        return NO_KEY;
    return entry->flags & INLAY_ANY_OFFSET ? NO_OFFSET : KEPT;
}

static inlay_status choose_nodes(struct writer *writer, uint32_t node_count)
{
    const inlay_table *table = writer->output->table;
    struct sort_key *keys = calloc(node_count, sizeof *keys);
    if (!keys)
        return inl_fail_memory(writer->output->error);
    size_t count = 0;
    for (inlay_node node = 1; node < node_count; node++) {
        inlay_entry entry = inlay_node_entry(table, node);
        inlay_node parent = inlay_node_parent(table, node);
        bool is_empty_root = parent == INLAY_SCRIPT && inlay_node_child(table, node) == INLAY_NONE;
        writer->fates[node] = (unsigned char)(is_empty_root ? NO_INLINES : fate_of_entry(&entry));
        if (writer->fates[node] == KEPT)
            keys[count++] =
                (struct sort_key){{parent, entry.method.token, entry.method.hash, entry.offset, node}};
    }
    qsort(keys, count, sizeof *keys, compare_keys);
    for (size_t i = 1; i < count; i++) {
        if (memcmp(keys[i].fields, keys[i - 1].fields, BY_NODE * sizeof(uint32_t)) == 0)
            writer->fates[keys[i].fields[BY_NODE]] = DUPLICATE;
    }
    free(keys);
    return INLAY_OK;
}

static bool has_kept_child(const struct writer *writer, inlay_node node)
{
    const inlay_table *table = writer->output->table;
    inlay_node child = inlay_node_child(table, node);
    while (child != INLAY_NONE && writer->fates[child] != KEPT)
        child = inlay_node_next(table, child);
    return child != INLAY_NONE;
}

static void count_fallback(struct writer *writer, inlay_fallback fallback)
{
    writer->counts[FALLBACK] += fallback != INLAY_FALLBACK_UNSTATED && fallback != INLAY_FALLBACK_NOINLINE;
}

static void count_risks(struct writer *writer, const inlay_entry *call, bool is_parent)
{
    if (writer->hex) {
        writer->counts[STATEMENT_OFFSET] += is_parent;
    } else {
        writer->counts[UNKNOWN_PARENT_OFFSET] += is_parent && call->offset == INLAY_UNKNOWN_OFFSET;
        writer->counts[NAME_HASH] += call->name && inlay_name_hash(call->name) == call->method.hash;
    }
}

static void write_key(const struct writer *writer, enum element element, uint32_t value)
{
    struct digits digits;
    inl_markup_word(&writer->markup, element,
                    writer->hex ? inl_hex(&digits, value, DIGITS_32) : inl_decimal(&digits, value));
}

/* Names and reasons are only for people, so one that does not fit on a line is left out. */
static void write_if_short(const struct writer *writer, enum element element, const char *text)
{
    struct buffer *out = writer->markup.out;
    size_t start = out->size;
    inl_markup_text(&writer->markup, element, text);
    if (out->size - start > MAX_LINE)
        out->size = start;
}

static void open_node(struct writer *writer, const struct traversal *walk)
{
    struct markup *markup = &writer->markup;
    inlay_entry entry = inlay_node_entry(walk->table, walk->node);
    bool is_parent = has_kept_child(writer, walk->node);
    inl_markup_open(markup, walk->depth ? ELEMENT_INLINE : ELEMENT_METHOD);
    write_key(writer, ELEMENT_TOKEN, entry.method.token);
    write_key(writer, ELEMENT_HASH, entry.method.hash);
    if (walk->depth) {
        inl_markup_number(markup, ELEMENT_OFFSET, entry.offset);
        /* The JIT consumes the line after the offset, whatever is on it. */
        inl_markup_number(markup, ELEMENT_COLLECT_DATA, (entry.flags & INLAY_COLLECT_DATA) != 0);
        write_if_short(writer, ELEMENT_REASON, entry.reason);
        count_risks(writer, &entry, is_parent);
    }
    write_if_short(writer, ELEMENT_NAME, entry.name);
    inl_markup_open_calls(markup, !is_parent);
    writer->counts[FINER_KEY] += entry.method.id || entry.variant;
}

static void close_node(struct writer *writer, const struct traversal *walk)
{
    if (has_kept_child(writer, walk->node))
        inl_markup_close(&writer->markup, ELEMENT_INLINES);
    inl_markup_close(&writer->markup, walk->depth ? ELEMENT_INLINE : ELEMENT_METHOD);
}

static void write_method(struct writer *writer, inlay_node root)
{
    struct traversal walk = {.table = writer->output->table, .node = root};
    bool has_inlines = has_kept_child(writer, root);
    do {
        if (walk.leaving) {
            if (has_inlines)
                close_node(writer, &walk);
            continue;
        }
        enum fate fate = writer->fates[walk.node];
        writer->counts[fate]++;
        count_fallback(writer, inlay_node_entry(walk.table, walk.node).unlisted_calls);
        if (fate != KEPT)
            walk.leaving = true;
        else if (has_inlines)
            open_node(writer, &walk);
    } while (inl_traverse_next(&walk));
}

static void warn_of_losses(struct writer *writer)
{
    const struct output *output = writer->output;
    inlay_entry script = inlay_node_entry(output->table, INLAY_SCRIPT);
    count_fallback(writer, script.unlisted_methods);
    count_fallback(writer, script.unlisted_calls);
    writer->counts[RULE] = inlay_table_sizes(output->table).rules;
    for (size_t fate = 0; fate < FATE_COUNT; fate++) {
        if (warnings[fate].what && writer->counts[fate])
            inl_warn(output->options, (struct place){.file = output->name}, "%s (%u) %s", warnings[fate].what,
                     writer->counts[fate], warnings[fate].consequence);
    }
}

/* Whether nothing of the script would be left, so that the JIT would reject calls that the script allows. */
static bool would_only_forbid(const inlay_table *table)
{
    return !inlay_node_child(table, INLAY_SCRIPT) &&
           inlay_node_entry(table, INLAY_SCRIPT).unlisted_methods != INLAY_FALLBACK_NOINLINE;
}

static inlay_status write_script(struct writer *writer)
{
    struct output *output = writer->output;
    if (would_only_forbid(output->table))
        return inl_fail_at(output->error, INLAY_ERROR_FORMAT, (struct place){.file = output->name},
                           "the script lists no methods, and this form holds no rules or fallbacks, so it "
                           "would turn all inlining off; record a replay of the script, and convert that");
    inl_buffer_text(&output->pending, XML_OPENING "<Methods>\n");
    inlay_node root = inlay_node_child(output->table, INLAY_SCRIPT);
    for (; root != INLAY_NONE; root = inlay_node_next(output->table, root)) {
        write_method(writer, root);
        INL_TRY(inl_output_end_method(output));
    }
    inl_xml_write_footer(&output->pending);
    warn_of_losses(writer);
    return INLAY_OK;
}

inlay_status inl_jit_write(struct output *output, bool hex)
{
    uint32_t node_count = inlay_table_sizes(output->table).nodes;
    struct writer writer = {
        .output = output,
        .markup = {.out = &output->pending},
        .hex = hex,
        .fates = calloc(node_count, 1),
    };
    inlay_status status = writer.fates ? choose_nodes(&writer, node_count) : inl_fail_memory(output->error);
    if (status == INLAY_OK)
        status = write_script(&writer);
    free(writer.fates);
    return status;
}
