/* Open calls are kept on the heap, so that a deep tree does not use up a compiler thread's stack. */
#include "format/xml/record.h"

#include "format/xml/fast_path.h"

static struct frame *top_frame(const struct xml_reader *reader)
{
    return (struct frame *)(void *)(reader->frames.data + reader->frames.size) - 1;
}

static inlay_status close_node(struct xml_reader *reader)
{
    INL_TRY(inl_xml_finish_node(reader, top_frame(reader)));
    reader->frames.size -= sizeof(struct frame);
    return INLAY_OK;
}

static inlay_status open_node(struct xml_reader *reader, const struct tag *tag, inlay_node parent,
                              uint8_t radix)
{
    struct scanner *scanner = &reader->scanner;
    if (!tag->attributes.size && !tag->is_empty) {
        const char *after_tag = scanner->at;
        INL_TRY(xml_locate(scanner, tag->start, inl_xml_read_usual(reader, tag, parent)));
        if (scanner->at != after_tag)
            return INLAY_OK;
    }
    inlay_node node = INLAY_NONE;
    INL_TRY(
        xml_locate(scanner, tag->start, inl_builder_reserve(reader->builder, parent, &node, scanner->error)));
    struct frame *frame = inl_buffer_extend(&reader->frames, sizeof *frame);
    if (!frame)
        return xml_locate(scanner, tag->start, inl_fail_memory(scanner->error));
    static const struct frame blank;
    *frame = blank;
    frame->start = tag->start;
    frame->element = tag->element;
    frame->container = parent == INLAY_SCRIPT ? IN_METHOD : IN_CALL;
    frame->node = node;
    frame->radix = radix;
    frame->entry.flags = tag->element == ELEMENT_FAILED_INLINE ? INLAY_FAILED : 0;
    if (tag->attributes.size)
        INL_TRY(inl_xml_read_attributes(reader, frame, tag));
    return tag->is_empty ? close_node(reader) : INLAY_OK;
}

static inlay_status refuse_tag(struct xml_reader *reader, const struct frame *frame, const struct tag *tag)
{
    enum element list = frame->container == IN_RULE ? ELEMENT_CALLERS : ELEMENT_INLINES;
    const char *open = inl_xml_elements[frame->in_list ? list : frame->element].name;
    if (tag->is_end)
        return xml_fail(&reader->scanner, tag->start, "expected </%s>, not </%.*s>", open, QUOTED(tag->name));
    return xml_fail(&reader->scanner, tag->start, "<%.*s> is not allowed in <%s>", QUOTED(tag->name), open);
}

static inlay_status skip_unknown(struct xml_reader *reader, const struct tag *tag)
{
    INL_TRY(inl_xml_skip(&reader->scanner, tag, false));
    return inl_xml_warn_skipped(reader, "the unknown element", tag->name);
}

/* Whether the element that `tag` opened holds nothing. */
static bool is_blank(const struct scanner *scanner, const struct tag *tag)
{
    return tag->is_empty || xml_starts_with(scanner, xml_after_spaces(scanner->at, scanner->end), "</");
}

static bool is_policy(const struct scanner *scanner, const struct frame *frame, const struct tag *tag)
{
    size_t ending = strlen("Policy");
    return frame->container == IN_CALL && !frame->in_list && tag->name.size > ending &&
           memcmp(tag->name.data + tag->name.size - ending, "Policy", ending) == 0 && is_blank(scanner, tag);
}

static inlay_status read_unknown(struct xml_reader *reader, struct frame *frame, const struct tag *tag)
{
    if (!is_policy(&reader->scanner, frame, tag))
        return skip_unknown(reader, tag);
    INL_TRY(inl_xml_read_policy(reader, frame, tag));
    return inl_xml_skip(&reader->scanner, tag, false);
}

static inlay_status skip_call_graph(struct xml_reader *reader, const struct tag *tag)
{
    bool blank = is_blank(&reader->scanner, tag);
    INL_TRY(inl_xml_skip(&reader->scanner, tag, true));
    return blank ? INLAY_OK : inl_xml_warn_skipped(reader, "the call graph in", tag->name);
}

static inlay_status read_end_tag(struct xml_reader *reader, struct frame *frame, const struct tag *tag)
{
    if (tag->element != (frame->in_list ? ELEMENT_INLINES : frame->element))
        return refuse_tag(reader, frame, tag);
    if (!frame->in_list)
        return close_node(reader);
    frame->in_list = false;
    return INLAY_OK;
}

static inlay_status read_start_tag(struct xml_reader *reader, struct frame *frame, const struct tag *tag)
{
    if (tag->element == ELEMENT_INLINE || tag->element == ELEMENT_FAILED_INLINE)
        return open_node(reader, tag, frame->node, frame->radix);
    if (tag->element == ELEMENT_UNKNOWN)
        return read_unknown(reader, frame, tag);
    if (frame->in_list || !(inl_xml_elements[tag->element].containers & frame->container))
        return refuse_tag(reader, frame, tag);
    if (tag->element >= FIRST_TEXT_ELEMENT)
        return xml_read_field(reader, frame, tag);
    if (tag->element != ELEMENT_INLINES)
        return skip_call_graph(reader, tag);
    frame->in_list = !tag->is_empty;
    return tag->attributes.size ? inl_xml_read_attributes(reader, frame, tag) : INLAY_OK;
}

static inlay_status read_tree(struct xml_reader *reader, const struct tag *opening)
{
    INL_TRY(open_node(reader, opening, INLAY_SCRIPT, 0));
    while (reader->frames.size) {
        struct tag tag;
        INL_TRY(xml_next_tag(&reader->scanner, &tag));
        struct frame *frame = top_frame(reader);
        INL_TRY(tag.is_end ? read_end_tag(reader, frame, &tag) : read_start_tag(reader, frame, &tag));
    }
    return INLAY_OK;
}

inlay_status inl_xml_read_method(struct xml_reader *reader, const struct tag *tag)
{
    inlay_status status = read_tree(reader, tag);
    if (reader->frames.size)
        inl_builder_drop(reader->builder, BUFFER_ITEMS(reader->frames, struct frame)->node);
    reader->frames.size = 0;
    return status;
}

static inlay_status read_rule_fields(struct xml_reader *reader, struct frame *rule)
{
    for (;;) {
        struct tag tag;
        INL_TRY(xml_next_tag(&reader->scanner, &tag));
        if (tag.element == ELEMENT_CALLERS && tag.is_end == rule->in_list && !tag.is_empty) {
            rule->in_list = !tag.is_end;
            continue;
        }
        if (tag.is_end)
            return tag.element == ELEMENT_RULE && !rule->in_list ? INLAY_OK : refuse_tag(reader, rule, &tag);
        /* Skipping a misspelt Root or Offset would make the rule hit more calls than it says. */
        if (!(inl_xml_elements[tag.element].containers & IN_RULE))
            return refuse_tag(reader, rule, &tag);
        INL_TRY(xml_read_field(reader, rule, &tag));
    }
}

inlay_status inl_xml_read_rule(struct xml_reader *reader, const struct tag *tag)
{
    struct frame frame = {.start = tag->start, .element = ELEMENT_RULE, .container = IN_RULE};
    reader->via.size = 0;
    INL_TRY(inl_xml_read_attributes(reader, &frame, tag));
    if (!tag->is_empty)
        INL_TRY(read_rule_fields(reader, &frame));
    if ((frame.seen >> ELEMENT_ROOT & 1) && !frame.rule_root)
        return xml_fail(&reader->scanner, tag->start,
                        "a rule's Root is empty; leave it out to match every root");
    /* The builder finds the callee and the root interned already, so they stay where they are. */
    inlay_rule rule = {
        .callee = inl_builder_text(reader->builder, frame.rule_callee),
        .root = inl_builder_text(reader->builder, frame.rule_root),
        .verdict = frame.rule_verdict,
        .offset = frame.entry.offset,
        .has_offset = frame.seen >> ELEMENT_OFFSET & 1,
        .via = inl_buffer_string(&reader->via),
        .depth = frame.rule_depth,
    };
    if (frame.seen >> ELEMENT_GUARDED & 1)
        rule.guard = frame.entry.flags & INLAY_GUARDED ? INLAY_ONLY_GUARDED : INLAY_ONLY_UNGUARDED;
    if (!rule.via)
        return xml_locate(&reader->scanner, tag->start, inl_fail_memory(reader->scanner.error));
    return xml_locate(&reader->scanner, tag->start,
                      inlay_builder_rule(reader->builder, &rule, reader->scanner.error));
}
