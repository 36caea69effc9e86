/* The XML reader's state, and the meaning of each field. */
#ifndef INLAY_FORMAT_XML_FIELD_H
#define INLAY_FORMAT_XML_FIELD_H

#include <stdlib.h>

#include "base/map.h"
#include "base/wide.h"
#include "format/xml/text.h"
#include "table/builder.h"

/*
 * A token or a hash. Its radix may not be known until its method or call ends, so it is parsed as both hex
 * and decimal.
 */
struct dual_number {
    const char *at; /* NULL if it was not given */
    uint32_t hex, decimal;
    bool can_be_hex, can_be_decimal;
};

/* An element that is open: the forest, a rule, a method or a call. */
struct frame {
    const char *start;
    enum element element;
    unsigned container; /* what kind of element this is: IN_FOREST and so on */
    inlay_node node;
    bool in_list;  /* inside its <Inlines>, or a rule's <Callers> */
    uint8_t radix; /* 10 or 16 once this element, or one around it, has shown it */
    uint8_t rule_verdict;
    uint64_t seen; /* a bit for each field that it has given */
    struct dual_number token, hash;
    text_id name,
        reason; /* of a method or a call; one with a token may have a name from builder_name_later */
    text_id rule_callee, rule_root;
    uint32_t rule_depth;
    inlay_entry entry; /* a rule uses only the offset and INLAY_GUARDED */
};

struct xml_reader {
    struct scanner scanner;
    inlay_builder *builder;
    struct frame forest;
    struct buffer frames;
    struct buffer via; /* of the rule that is being read */
    struct map warned; /* the skipped names that have had their warning, by hash */
    enum vectors vectors;
    struct recent_word *recent_words; /* the fast path's cache */
    bool has_rules_element, has_method_element;
    const char *output_until; /* unknown tags before this point are known to be program output */
};

/* `error` may be NULL. */
static inline void inl_xml_reader_start(struct xml_reader *reader, struct source *source,
                                        enum vectors vectors, inlay_builder *builder, inlay_error *error)
{
    *reader = (struct xml_reader){.builder = builder,
                                  .vectors = vectors,
                                  .forest = {.container = IN_FOREST},
                                  .output_until = source->text.data};
    inl_xml_start(&reader->scanner, source, error);
}

static inline void inl_xml_reader_stop(struct xml_reader *reader)
{
    inl_xml_stop(&reader->scanner);
    inl_buffer_free(&reader->frames);
    inl_buffer_free(&reader->via);
    inl_map_free(&reader->warned);
    free(reader->recent_words);
}

static inline inlay_status xml_intern(struct xml_reader *reader, struct span text, const char *at,
                                      text_id *id)
{
    return xml_locate(&reader->scanner, at,
                      inl_builder_intern(reader->builder, text, id, reader->scanner.error));
}

/* Gives the frame's node an attribute that was found at `at`. */
inlay_status inl_xml_attach(struct xml_reader *reader, const struct frame *frame, text_id key,
                            struct span value, const char *at);

/* Stores the value of an element, or of an XML attribute in the old dialects, that was found at `at`. */
inlay_status inl_xml_set_field(struct xml_reader *reader, struct frame *frame, enum element element,
                               struct span value, const char *at);

/* Reads the attributes of a tag that `frame` owns or holds. */
inlay_status inl_xml_read_attributes(struct xml_reader *reader, struct frame *frame, const struct tag *tag);

/* Reads an <Attribute>, or a policy's element. */
inlay_status inl_xml_read_named_value(struct xml_reader *reader, struct frame *frame, const struct tag *tag);
inlay_status inl_xml_read_policy(struct xml_reader *reader, struct frame *frame, const struct tag *tag);

/* Passes the fields of a method or call to the builder, once its element has ended. */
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
