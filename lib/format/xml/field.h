/* The XML reader's state, and the meaning of each field. */
#ifndef INLAY_FORMAT_XML_FIELD_H
#define INLAY_FORMAT_XML_FIELD_H

#include "base/map.h"
#include "format/xml/text.h"
#include "table/builder.h"

/* A token or hash. Its radix may not be known until its element closes, so it is read both ways. */
struct dual_number {
    const char *at; /* NULL if it was not given */
    uint32_t hex, decimal;
    bool can_be_hex, can_be_decimal;
};

/* An element that is open: the forest, a rule, a method or a call. */
struct frame {
    const char *start;
    enum element element;
    unsigned container; /* IN_FOREST and so on */
    inlay_node node;
    bool in_list;  /* inside its <Inlines> */
    uint8_t radix; /* 10 or 16 once this element, or one around it, has shown it */
    uint8_t rule_verdict;
    uint64_t seen; /* a bit for each element */
    struct dual_number token, hash;
    text_id name, reason; /* of a method or a call */
    text_id rule_callee, rule_root;
    inlay_entry entry; /* a rule uses only the offset */
};

struct xml_reader {
    struct scanner scanner;
    inlay_builder *builder;
    struct frame forest;
    struct buffer frames;
    struct map warned; /* by a hash of the name */
    const char
        *output_until; /* before here, unknown tags between records are known to be a program's output */
};

/* `error` may be NULL. */
static inline void inl_xml_reader_start(struct xml_reader *reader, struct source *source,
                                        inlay_builder *builder, inlay_error *error)
{
    *reader = (struct xml_reader){
        .builder = builder, .forest = {.container = IN_FOREST}, .output_until = source->text.data};
    inl_xml_start(&reader->scanner, source, error);
}

static inline void inl_xml_reader_stop(struct xml_reader *reader)
{
    inl_xml_stop(&reader->scanner);
    inl_buffer_free(&reader->frames);
    inl_map_free(&reader->warned);
}

/* Takes the value of an element, or of one of the old attributes, that stands at `at`. */
inlay_status inl_xml_set_field(struct xml_reader *reader, struct frame *frame, enum element element,
                               struct span value, const char *at);

/* Reads the attributes of a tag that `frame` owns or holds. */
inlay_status inl_xml_read_attributes(struct xml_reader *reader, struct frame *frame, const struct tag *tag);

/* Reads an <Attribute>, or a policy's element. */
inlay_status inl_xml_read_named_value(struct xml_reader *reader, struct frame *frame, const struct tag *tag);
inlay_status inl_xml_read_policy(struct xml_reader *reader, struct frame *frame, const struct tag *tag);

/* Gives the builder what a method or call said, once its element has closed. */
inlay_status inl_xml_finish_node(struct xml_reader *reader, struct frame *frame);

/* Warns, once for each name, that the element or attribute (`what`) is skipped. */
inlay_status inl_xml_warn_skipped(struct xml_reader *reader, const char *what, struct span name);

/* Reads the text element that `tag` opened. */
INL_INLINE inlay_status xml_read_field(struct xml_reader *reader, struct frame *frame, const struct tag *tag)
{
    if (tag->element == ELEMENT_ATTRIBUTE)
        return inl_xml_read_named_value(reader, frame, tag);
    if (tag->attributes.size)
        INL_TRY(inl_xml_read_attributes(reader, frame, tag));
    struct span value;
    INL_TRY(xml_text(&reader->scanner, tag, &value));
    return inl_xml_set_field(reader, frame, tag->element, value, tag->start);
}

#endif
