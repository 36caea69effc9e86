#include "format/xml/fast_path.h"

#include <stdlib.h>

#include "format/xml/cursor.h"
#include "table/builder_state.h"
#include "table/words.h"

/* Each level of elements is usually indented by STEP more. The general reader takes over below MAX_OPEN
 * calls. */
enum { STEP = 2, MAX_OPEN = 24 };

/* A script that is too large is noticed within this many nodes. */
enum { SIZE_CHECK_INTERVAL = 1024 };

/* What a frame would hold of an open method or call, and its draft does not. */
struct open_node {
    const char *start;
    uint64_t seen;
    inlay_node node;
    enum element element;
    bool in_list;
};

static uint64_t bit_if(bool was_taken, enum element element)
{
    return (uint64_t)was_taken << element;
}

/* ---- Words ---- */

/* Reasons, keys and most values are short and often repeated, so a cache in front of interning pays. */
struct recent_word {
    char text[2 * WIDE - 2 * sizeof(uint32_t)];
    uint32_t size;
    text_id id;
};

enum { RECENT_BITS = 8 };

/* These return 0 for text that they leave to the general reader. */

INL_OUT_OF_LINE text_id intern_word(struct xml_reader *reader, struct span word, struct recent_word *recent)
{
    text_id id = 0;
    if (inl_builder_intern(reader->builder, word, &id, NULL) != INLAY_OK)
        return 0;
    if (word.size <= sizeof recent->text) {
        memcpy(recent->text, word.data, word.size);
        recent->size = (uint32_t)word.size;
        recent->id = id;
    }
    return id;
}

/* The word is not empty. The file has 8 bytes before its end, and 64 from its start. */
INL_INLINE text_id find_word(struct xml_reader *reader, enum vectors vectors, struct span word)
{
    uint64_t ends = load_word(word.data) + 2 * load_word(word.data + word.size - 8);
    struct recent_word *recent =
        &reader->recent_words[ends * UINT64_C(0x9e3779b97f4a7c15) >> (64 - RECENT_BITS)];
    if (INL_LIKELY(recent->size == word.size &&
                   !(low_bits(word.size) & ~same_bytes(vectors, word.data, (const char *)recent))))
        return recent->id;
    return intern_word(reader, word, recent);
}

/* Reads a value that may need decoding, and leaves the scanner after its end tag. */
INL_OUT_OF_LINE text_id decode_value(struct xml_reader *reader, enum element element, const char *start)
{
    struct scanner *scanner = &reader->scanner;
    struct tag tag = {.start = start, .name = inl_span(inl_xml_elements[element].name), .element = element};
    struct span value;
    text_id id = 0;
    scanner->at = start;
    bool is_valid = inl_xml_any_text(scanner, &tag, &value) == INLAY_OK;
    if (is_valid && element == ELEMENT_NAME)
        id = inl_builder_copy_name_for_later(reader->builder, value);
    else if (is_valid)
        inl_builder_intern(reader->builder, value, &id, NULL);
    scanner->lost = false;
    return id;
}

INL_INLINE text_id take_decoded(struct xml_reader *reader, struct lines *lines, enum element element,
                                const char *start)
{
    text_id id = decode_value(reader, element, start);
    if (id)
        lines->at = reader->scanner.at;
    return id;
}

/* Takes the value at `start`, which may be NULL, and its end tag. */
INL_INLINE text_id take_word(struct xml_reader *reader, struct lines *lines, enum element element,
                             const char *start, const char *end_tag)
{
    struct span word;
    if (!start)
        return 0;
    if (!find_plain_value(lines, start, end_tag, &word))
        return take_decoded(reader, lines, element, start);
    text_id id = find_word(reader, lines->vectors, word);
    if (id)
        take_value(lines, word, end_tag);
    return id;
}

INL_INLINE text_id take_name(struct xml_reader *reader, struct lines *lines, const char *line)
{
    const char *start = after(line, "<Name>");
    struct span name;
    if (!start)
        return 0;
    if (!find_plain_value(lines, start, "</Name>", &name))
        return take_decoded(reader, lines, ELEMENT_NAME, start);
    text_id id = builder_name_later(reader->builder, name);
    if (id)
        take_value(lines, name, "</Name>");
    return id;
}

/* ---- Fields that come in any order ---- */

/* Moves the cursor to `end` if the node does not have this attribute yet, and it can be added. */
INL_INLINE bool attach(struct xml_reader *reader, struct lines *lines, struct attribute attribute,
                       const char *end)
{
    if (!attribute.key || !attribute.value ||
        !inl_builder_attach_new(reader->builder, attribute.node, attribute.key, attribute.value))
        return false;
    lines->at = end;
    return true;
}

INL_INLINE bool take_attribute(struct xml_reader *reader, struct lines *lines, const char *line,
                               inlay_node node)
{
    const char *key = after(line, "<Attribute Name=\"");
    if (!key)
        return false;
    enum vectors vectors = lines->vectors;
    uint32_t spaces =
        wide_are(vectors, key, ' ') | wide_are(vectors, key, '\n') | wide_are(vectors, key, '\t');
    size_t size = first_lane(wide_are(vectors, key, '"') | wide_special(vectors, key) | spaces | 1U << 31);
    if (!size || !is_text(key + size, "\">"))
        return false;
    struct lines rest = *lines;
    struct attribute attribute = {node, find_word(reader, vectors, (struct span){key, size}), 0};
    attribute.value = take_word(reader, &rest, ELEMENT_ATTRIBUTE, key + size + strlen("\">"), "</Attribute>");
    return attach(reader, lines, attribute, rest.at);
}

/* The general reader would drop a leading zero. */
INL_INLINE bool take_hot_size(struct xml_reader *reader, struct lines *lines, const char *line,
                              inlay_node node)
{
    struct lines rest = *lines;
    uint32_t number = 0;
    if (!take_decimal(&rest, line, TAGS("HotSize"), &number) || is_text(line, "<HotSize>0"))
        return false;
    const char *start = line + strlen("<HotSize>");
    struct span digits = {start, (size_t)(rest.at - start) - strlen("</HotSize>")};
    struct attribute attribute = {.node = node};
    inl_builder_intern(reader->builder, inl_span(INLAY_KEY_HOT_SIZE), &attribute.key, NULL);
    inl_builder_intern(reader->builder, digits, &attribute.value, NULL);
    return attach(reader, lines, attribute, rest.at);
}

INL_INLINE bool take_variant(struct lines *lines, const char *line, struct node *draft)
{
    const char *start = after(line, "<Variant>");
    struct span word;
    uint32_t variant = 0;
    if (!start || !find_plain_value(lines, start, "</Variant>", &word) || !inl_parse_variant(word, &variant))
        return false;
    draft->place = variant;
    take_value(lines, word, "</Variant>");
    return true;
}

/* These return the element that they took, or ELEMENT_UNKNOWN. */

INL_INLINE enum element take_method_field(struct xml_reader *reader, struct lines *lines, const char *line,
                                          const struct open_node *method)
{
    uint32_t derived = 0;
    if (!(method->seen >> ELEMENT_INLINE_COUNT & 1) &&
        take_decimal(lines, line, TAGS("InlineCount"), &derived))
        return ELEMENT_INLINE_COUNT;
    if (!(method->seen >> ELEMENT_VARIANT & 1) &&
        take_variant(lines, line, builder_node(reader->builder, method->node)))
        return ELEMENT_VARIANT;
    return take_hot_size(reader, lines, line, method->node) ? ELEMENT_HOT_SIZE : ELEMENT_UNKNOWN;
}

#define TRUE_FLAG(name) "<" name ">True</" name ">"

INL_INLINE enum element take_flag(struct lines *lines, const char *line, uint64_t seen)
{
    if (!(seen >> ELEMENT_FORCE_INLINE & 1) && take_at(lines, line, TRUE_FLAG("ForceInline")))
        return ELEMENT_FORCE_INLINE;
    if (!(seen >> ELEMENT_DEVIRTUALIZED & 1) && take_at(lines, line, TRUE_FLAG("Devirtualized")))
        return ELEMENT_DEVIRTUALIZED;
    if (!(seen >> ELEMENT_GUARDED & 1) && take_at(lines, line, TRUE_FLAG("Guarded")))
        return ELEMENT_GUARDED;
    return ELEMENT_UNKNOWN;
}

/* Takes fields up to <Inlines>, and returns the line that follows them. */
INL_INLINE const char *take_other_fields(struct xml_reader *reader, struct lines *lines, const char *line,
                                         struct open_node *open)
{
    for (; line && !is_text(line, "<Inlines"); line = next_line(lines)) {
        if (take_attribute(reader, lines, line, open->node))
            continue;
        enum element taken = open->element == ELEMENT_METHOD ? take_method_field(reader, lines, line, open)
                                                             : take_flag(lines, line, open->seen);
        if (!taken)
            break;
        open->seen |= bit_if(true, taken);
        builder_node(reader->builder, open->node)->flags |= inl_xml_elements[taken].flag;
    }
    return line;
}

/* ---- Fields that come in one order ---- */

/* Notes whether a field was taken, and returns the line that is next either way. */
INL_INLINE const char *note_field(const struct lines *lines, const char *line, bool was_taken,
                                  enum element element, uint64_t *seen)
{
    if (!was_taken)
        return line;
    *seen |= bit_if(true, element);
    return next_line(lines);
}

/* Takes those that follow the token, and returns the line after them. */
INL_INLINE const char *take_main_fields(struct xml_reader *reader, struct lines *lines,
                                        struct open_node *open, struct node *draft)
{
    uint64_t seen = bit_if(true, ELEMENT_TOKEN), number = 0;
    const char *line = next_line(lines);
    bool taken = take_hex(lines, line, TAGS("Hash"), DIGITS_32, &number);
    draft->hash = taken ? (uint32_t)number : 0;
    line = note_field(lines, line, taken, ELEMENT_HASH, &seen);
    if (open->element == ELEMENT_METHOD) {
        uint32_t derived = 0;
        taken = take_decimal(lines, line, TAGS("InlineCount"), &derived);
        line = note_field(lines, line, taken, ELEMENT_INLINE_COUNT, &seen);
    } else {
        taken = take_decimal(lines, line, TAGS("Offset"), &draft->place);
        draft->flags |= taken ? 0 : INLAY_ANY_OFFSET;
        line = note_field(lines, line, taken, ELEMENT_OFFSET, &seen);
    }
    draft->reason = take_word(reader, lines, ELEMENT_REASON, after(line, "<Reason>"), "</Reason>");
    line = note_field(lines, line, draft->reason, ELEMENT_REASON, &seen);
    draft->name = take_name(reader, lines, line);
    line = note_field(lines, line, draft->name, ELEMENT_NAME, &seen);
    taken = take_hex(lines, line, TAGS("Id"), DIGITS_64, &number);
    draft->id = taken ? number : 0;
    line = note_field(lines, line, taken, ELEMENT_ID, &seen);
    taken = take_decimal(lines, line, TAGS("ILSize"), &draft->il_size);
    line = note_field(lines, line, taken, ELEMENT_IL_SIZE, &seen);
    open->seen = seen;
    return line;
}

/* ---- Methods and calls ---- */

/*
 * Takes the token that follows a start tag, and adds a draft for it. Only a leading zero proves that a token
 * is hex. Returns NULL if the general reader must open this node, and the cursor is then of no more use.
 */
INL_INLINE struct node *take_token(inlay_builder *builder, struct lines *lines, struct open_node *open,
                                   inlay_node parent)
{
    const char *line = next_indented_line(lines, STEP);
    uint64_t token = 0;
    uint16_t depth = (uint16_t)(builder_node(builder, parent)->draft_depth + 1);
    if (!take_hex(lines, line, TAGS("Token"), DIGITS_32, &token) || token == 0 || token >> 28 ||
        depth > INLAY_MAX_DEPTH + 1)
        return NULL;
    open->node = BUFFER_LENGTH(builder->nodes, struct node);
    if (!INL_LIKELY(open->node % SIZE_CHECK_INTERVAL) && builder_is_full(builder))
        return NULL;
    open->in_list = false;
    struct node *draft = inl_buffer_extend(&builder->nodes, sizeof *draft);
    if (draft)
        *draft = (struct node){.token = (uint32_t)token,
                               .parent = parent,
                               .draft_depth = depth,
                               .flags = open->element == ELEMENT_FAILED_INLINE ? INLAY_FAILED : 0};
    return draft;
}

INL_INLINE bool take_end_tag(struct lines *lines, enum element element)
{
    const char *line = next_indented_line(lines, -STEP);
    if (element == ELEMENT_INLINE)
        return take_at(lines, line, "</Inline>");
    return element == ELEMENT_METHOD ? take_at(lines, line, "</Method>")
                                     : take_at(lines, line, "</FailedInline>");
}

/*
 * Takes end tags up to the start tag of the next call, and describes that call in `open[*count]`. Returns
 * false if there is no such tag, or if the outermost node has ended.
 */
INL_INLINE bool take_up_to_call(struct lines *lines, struct open_node *open, size_t *count)
{
    for (int change = STEP;; change = 0) {
        struct open_node *inner = &open[*count - 1], *call = inner + 1;
        if (inner->in_list) {
            call->start = next_indented_line(lines, change);
            call->element = take_at(lines, call->start, "<Inline>")         ? ELEMENT_INLINE
                            : take_at(lines, call->start, "<FailedInline>") ? ELEMENT_FAILED_INLINE
                                                                            : ELEMENT_UNKNOWN;
            if (call->element)
                return true;
            if (!take_at(lines, call->start, "</Inlines>"))
                return false;
            inner->in_list = false;
        }
        if (!take_end_tag(lines, inner->element) || --*count == 0)
            return false;
    }
}

/* The start tag of `open[0]` has been read. Returns how many nodes are left open. */
INL_INLINE size_t take_tree(enum vectors vectors, struct xml_reader *reader, struct open_node *open,
                            inlay_node parent)
{
    struct lines lines = lines_start(vectors, &reader->scanner);
    for (size_t count = 0;; parent = open[count - 1].node) {
        struct open_node *node = &open[count];
        prefetch_text_ahead(&lines);
        struct node *draft = count < MAX_OPEN ? take_token(reader->builder, &lines, node, parent) : NULL;
        if (!draft) {
            reader->scanner.at = count ? node->start : reader->scanner.at;
            return count;
        }
        count++;
        const char *line = take_main_fields(reader, &lines, node, draft);
        line = take_other_fields(reader, &lines, line, node);
        if (!take_at(&lines, line, "<Inlines />"))
            node->in_list = take_at(&lines, line, "<Inlines>");
        if (!take_up_to_call(&lines, open, &count)) {
            reader->scanner.at = lines.at;
            return count;
        }
    }
}

WITH_AVX2 static size_t take_tree_with_avx2(struct xml_reader *reader, struct open_node *open,
                                            inlay_node parent)
{
    return take_tree(VECTORS_AVX2, reader, open, parent);
}

/* The frame that the general reader would have, had it read the same text. */
static struct frame frame_of(const struct open_node *open, const struct node *draft)
{
    bool is_method = open->element == ELEMENT_METHOD;
    return (struct frame){
        .start = open->start,
        .element = open->element,
        .container = is_method ? IN_METHOD : IN_CALL,
        .node = open->node,
        .in_list = open->in_list,
        .radix = 16,
        .seen = open->seen,
        .token = {.at = open->start, .hex = draft->token, .can_be_hex = true},
        .hash = {.hex = draft->hash},
        .name = draft->name,
        .reason = draft->reason,
        .entry = {.method.id = draft->id,
                  .offset = is_method ? 0 : draft->place,
                  .variant = is_method ? draft->place : 0,
                  .il_size = draft->il_size,
                  .flags = draft->flags & ~(uint32_t)INLAY_ANY_OFFSET},
    };
}

inlay_status inl_xml_read_usual(struct xml_reader *reader, const struct tag *tag, inlay_node parent)
{
    struct scanner *scanner = &reader->scanner;
    if (scanner->end - scanner->at <= LINE_ROOM)
        return INLAY_OK;
    if (!reader->recent_words)
        reader->recent_words = calloc(1 << RECENT_BITS, sizeof *reader->recent_words);
    if (!reader->recent_words)
        return inl_fail_memory(scanner->error);

    struct open_node open[MAX_OPEN + 1];
    open[0] = (struct open_node){.start = tag->start, .element = tag->element};
    size_t count = reader->vectors == VECTORS_AVX2 ? take_tree_with_avx2(reader, open, parent)
                                                   : take_tree(VECTORS_BASIC, reader, open, parent);
    for (size_t i = 0; i < count; i++) {
        struct frame *frame = inl_buffer_extend(&reader->frames, sizeof *frame);
        if (!frame)
            return inl_fail_memory(scanner->error);
        *frame = frame_of(&open[i], builder_node(reader->builder, open[i].node));
    }
    return INLAY_OK;
}
