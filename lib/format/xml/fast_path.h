/*
 * A shortcut through the fields that nearly every call has, in the order and spelling of CoreCLR and of
 * inlay.
 *
 * The general reader must find where a tag starts and ends before it knows where the next one is. This one
 * expects each field at a known place, so the processor checks several at once. It stops before anything
 * else, and the general reader continues from there with the same result.
 */
#ifndef INLAY_FORMAT_XML_FAST_PATH_H
#define INLAY_FORMAT_XML_FAST_PATH_H

#include "format/xml/field.h"

/*
 * Reads fields, and then the start tag of <Inlines>. The cursor is just after the start tag of the call,
 * which has given no field yet.
 */
inlay_status inl_xml_read_usual_fields(struct xml_reader *reader, struct frame *call);

/* `at` has room for the text. */
INL_INLINE bool xml_is_text(const char *at, const char *text)
{
    return memcmp(at, text, strlen(text)) == 0;
}

INL_INLINE bool xml_take_spelled(struct scanner *scanner, const char *start, const char *spelling,
                                 enum element element, struct tag *tag)
{
    if (!xml_is_text(start, spelling))
        return false;
    bool is_end = spelling[1] == '/';
    tag->start = start;
    tag->name = (struct span){start + 1 + is_end, strlen(spelling) - strlen("<>") - is_end};
    tag->element = element;
    tag->is_end = is_end;
    tag->is_empty = false;
    tag->attributes = (struct span){0};
    scanner->at = start + strlen(spelling);
    return true;
}

/* Takes the next tag if it is one of those between the fields of one call and the fields of the next. */
INL_INLINE bool xml_take_usual_tag(struct scanner *scanner, struct tag *tag)
{
    const char *start = xml_after_indentation(scanner->at, scanner->end);
    return start && (xml_take_spelled(scanner, start, "</Inline>", ELEMENT_INLINE, tag) ||
                     xml_take_spelled(scanner, start, "<Inline>", ELEMENT_INLINE, tag) ||
                     xml_take_spelled(scanner, start, "</Inlines>", ELEMENT_INLINES, tag) ||
                     xml_take_spelled(scanner, start, "<FailedInline>", ELEMENT_FAILED_INLINE, tag) ||
                     xml_take_spelled(scanner, start, "</FailedInline>", ELEMENT_FAILED_INLINE, tag));
}

#endif
