/* The elements of inline XML, for the reader and the writer. docs/reference/formats/xml.md describes them. */
#ifndef INLAY_FORMAT_XML_NAMES_H
#define INLAY_FORMAT_XML_NAMES_H

#include "inlay.h"

#define XML_DECLARATION "<?xml version=\"1.0\"?>\n"

enum element {
    ELEMENT_UNKNOWN,

    ELEMENT_FOREST,
    ELEMENT_METHODS,
    ELEMENT_METHOD,
    ELEMENT_INLINES,
    ELEMENT_INLINE,
    ELEMENT_FAILED_INLINE,
    ELEMENT_RULES,
    ELEMENT_RULE,
    ELEMENT_CALLERS,
    ELEMENT_CALLEES,

    /* The rest hold text. */
    ELEMENT_TOKEN,
    ELEMENT_HASH,
    ELEMENT_ID,
    ELEMENT_NAME,
    ELEMENT_REASON,
    ELEMENT_OFFSET,
    ELEMENT_VARIANT,
    ELEMENT_IL_SIZE,
    ELEMENT_INLINE_COUNT,
    ELEMENT_UNLISTED_METHODS,
    ELEMENT_UNLISTED_CALLS,
    ELEMENT_ATTRIBUTE,
    ELEMENT_CALLEE,
    ELEMENT_ROOT,
    ELEMENT_VERDICT,
    ELEMENT_VIA,
    ELEMENT_DEPTH,

    /* Each of these is a flag. */
    ELEMENT_DEVIRTUALIZED,
    ELEMENT_GUARDED,
    ELEMENT_UNBOXED,
    ELEMENT_COLLECT_DATA,
    ELEMENT_FORCE_INLINE,

    /* Each of these is an attribute. */
    ELEMENT_POLICY,
    ELEMENT_DATA_SCHEMA,
    ELEMENT_HOT_SIZE,
    ELEMENT_COLD_SIZE,
    ELEMENT_JIT_TIME,
    ELEMENT_SIZE_ESTIMATE,
    ELEMENT_TIME_ESTIMATE,
    ELEMENT_CALL_COUNT,
    ELEMENT_PREJIT_DECISION,
    ELEMENT_PREJIT_OBSERVATION,
    ELEMENT_DATA,

    ELEMENT_COUNT,
    FIRST_TEXT_ELEMENT = ELEMENT_TOKEN,
    FIRST_FLAG_ELEMENT = ELEMENT_DEVIRTUALIZED,
    FIRST_ATTRIBUTE_ELEMENT = ELEMENT_POLICY
};

/* The containers that an element may appear in. */
enum { IN_FOREST = 1, IN_METHOD = 2, IN_CALL = 4, IN_RULE = 8 };

struct element_info {
    char name[20]; /* padded, so that a vector can load it */
    uint8_t size;
    uint8_t containers;
    uint8_t flag;    /* the entry flag that the element sets, if any */
    bool is_number;  /* for an attribute: in decimal */
    const char *key; /* the key of the attribute that the element sets, if any */
};

extern const struct element_info inl_xml_elements[ELEMENT_COUNT];

#endif
