#include "table/words.h"

#include "base/number.h"

/* By bit. INLAY_VARIANT_OSR has a number after its word. */
static const char *const variant_words[] = {"tier0",        "tier1", "untiered", "prejit",
                                            "instrumented", NULL,    "optimised"};
static const char osr_prefix[] = "osr@";

enum {
    VARIANT_WORD_COUNT = sizeof variant_words / sizeof *variant_words,
    WORD_BITS = (1 << VARIANT_WORD_COUNT) - 1 - INLAY_VARIANT_OSR,
    OSR_PREFIX_SIZE = sizeof osr_prefix - 1
};

static const char *const fallback_words[] = {
    [INLAY_FALLBACK_NOINLINE] = "noinline",
    [INLAY_FALLBACK_HOST] = "jit",
    [INLAY_FALLBACK_INLINE] = "inline",
    [INLAY_FALLBACK_LEGACY] = "legacy",
};

static uint32_t osr_bits(uint32_t offset)
{
    return INLAY_VARIANT_OSR | offset << INLAY_VARIANT_OSR_SHIFT;
}

char *inlay_variant_text(uint32_t variant, char text[INLAY_VARIANT_TEXT_SIZE])
{
    /* Without tier 0 the bit means nothing to us, and a host may have its own use for it. */
    uint32_t named =
        variant & (variant & INLAY_VARIANT_TIER0 ? WORD_BITS : WORD_BITS - INLAY_VARIANT_OPTIMISED);
    uint32_t rest = variant & ~(uint32_t)named;
    uint32_t offset = variant >> INLAY_VARIANT_OSR_SHIFT;
    if (rest && rest != osr_bits(offset)) {
        snprintf(text, INLAY_VARIANT_TEXT_SIZE, "0x%x", variant);
        return text;
    }
    char *end = text;
    for (unsigned bit = 0; bit < VARIANT_WORD_COUNT; bit++)
        if (named >> bit & 1)
            end = stpcpy(stpcpy(end, end == text ? "" : "+"), variant_words[bit]);
    size_t room = INLAY_VARIANT_TEXT_SIZE - (size_t)(end - text);
    if (rest)
        snprintf(end, room, "%s%s%u", end == text ? "" : "+", osr_prefix, offset);
    else if (!variant)
        snprintf(end, room, "any");
    return text;
}

/* 0 for a word that is not one. */
static uint32_t bits_of_word(struct span word)
{
    for (unsigned bit = 0; bit < VARIANT_WORD_COUNT; bit++)
        if (variant_words[bit] && inl_span_is_keyword(word, variant_words[bit]))
            return 1U << bit;
    uint32_t offset = 0;
    bool is_osr =
        word.size > OSR_PREFIX_SIZE &&
        inl_span_is_keyword((struct span){word.data, OSR_PREFIX_SIZE}, osr_prefix) &&
        inl_parse_u32((struct span){word.data + OSR_PREFIX_SIZE, word.size - OSR_PREFIX_SIZE}, 10, &offset);
    return is_osr && offset <= UINT32_MAX >> INLAY_VARIANT_OSR_SHIFT ? osr_bits(offset) : 0;
}

bool inl_parse_variant(struct span text, uint32_t *variant)
{
    *variant = 0;
    if (text.size == 0)
        return false;
    if (inl_span_is_keyword(text, "any") || inl_parse_u32(text, 10, variant))
        return true;
    for (;;) {
        const char *plus = memchr(text.data, '+', text.size);
        size_t size = plus ? (size_t)(plus - text.data) : text.size;
        uint32_t bits = bits_of_word((struct span){text.data, size});
        if (!bits || (*variant & bits))
            return false;
        *variant |= bits;
        if (!plus)
            return true;
        text = (struct span){plus + 1, text.size - size - 1};
    }
}

const char *inlay_fallback_text(inlay_fallback fallback)
{
    return (unsigned)fallback <= INLAY_FALLBACK_LEGACY ? fallback_words[fallback] : NULL;
}

bool inl_parse_fallback(struct span text, inlay_fallback *fallback)
{
    for (inlay_fallback each = INLAY_FALLBACK_NOINLINE; each <= INLAY_FALLBACK_LEGACY; each++) {
        if (inl_span_is_keyword(text, fallback_words[each])) {
            *fallback = each;
            return true;
        }
    }
    return false;
}
