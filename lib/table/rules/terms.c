#include "table/rules/terms.h"

#include "table/rules/exact.h"
#include "table/rules/pattern.h"

enum { FRAGMENT_SIZE = sizeof(uint32_t) };

/* The first word from `*at` on, which is empty if there is none. Steps past it. */
INL_INLINE struct span take_word(struct span text, size_t *at)
{
    size_t start = *at;
    if (start == text.size) /* a name that is not known has no data to point into */
        return (struct span){0};
    while (start < text.size && !is_word_byte(text.data[start]))
        start++;
    size_t end = start;
    while (end < text.size && is_word_byte(text.data[end]))
        end++;
    *at = end;
    return (struct span){text.data + start, end - start};
}

INL_INLINE uint64_t hash_word(struct span word)
{
    uint64_t hash = word.size, bytes = 0;
    for (; word.size > sizeof bytes; word = span_from(word, sizeof bytes)) {
        memcpy(&bytes, word.data, sizeof bytes);
        hash = (hash ^ bytes) * UINT64_C(0xd6e8feb86659fd93);
        hash ^= hash >> 32;
    }
    /* Two loads that overlap cover the rest of any size, which is quicker than a loop over its bytes. */
    if (word.size < sizeof(uint32_t)) {
        const unsigned char *rest = (const unsigned char *)word.data;
        return hash ^ (uint64_t)(rest[0] | rest[word.size / 2] << 8 | rest[word.size - 1] << 16) << 8;
    }
    uint32_t first = 0, last = 0;
    memcpy(&first, word.data, sizeof first);
    memcpy(&last, word.data + word.size - sizeof last, sizeof last);
    return hash ^ ((uint64_t)first << 32 | last) * UINT64_C(0xd6e8feb86659fd93);
}

void inl_add_words(struct terms *terms, enum term_kind kind, struct span name)
{
    struct span word;
    for (size_t at = 0; (word = take_word(name, &at)).size;)
        add_term(terms, make_term(kind, hash_word(word)));
}

void inl_add_fragments(struct terms *terms, enum term_kind kind, struct span name)
{
    struct span word;
    for (size_t at = 0; (word = take_word(name, &at)).size;) {
        for (; word.size >= FRAGMENT_SIZE; word = span_from(word, 1)) {
            uint32_t fragment = 0;
            memcpy(&fragment, word.data, sizeof fragment);
            add_term(terms, make_term(kind, fragment));
        }
    }
}

static bool is_wildcard(char c)
{
    return c == '*' || c == '?';
}

/* A word next to a wildcard may be part of a longer one. `fragments` may be TERM_NONE. */
static void add_literals(struct terms *terms, enum term_kind words, enum term_kind fragments,
                         struct span pattern)
{
    struct span word;
    for (size_t at = 0; (word = take_word(pattern, &at)).size;) {
        bool is_open = (word.data > pattern.data && is_wildcard(word.data[-1])) ||
                       (at < pattern.size && is_wildcard(pattern.data[at]));
        if (!is_open)
            add_term(terms, make_term(words, hash_word(word)));
        else if (fragments != TERM_NONE)
            inl_add_fragments(terms, fragments, word);
    }
}

/* What stands in angle brackets may be printed otherwise, and so may a result type or an ABI tag. */
void inl_add_required_terms(struct terms *terms, enum term_kind kind, struct span item)
{
    struct span name = inl_item_name(item);
    if (inl_is_exact(name))
        name = span_from(name, 1);
    enum term_kind fragments = kind == TERM_CALLEE ? TERM_CALLEE_FRAGMENT
                               : kind == TERM_ROOT ? TERM_ROOT_FRAGMENT
                                                   : TERM_NONE;
    inlay_name_parts parts = inl_name_split(name);
    struct span stem = span_before(name, parts.signature);
    const char *tag = memmem(stem.data, stem.size, "[abi:", strlen("[abi:"));
    if (tag)
        stem.size = (size_t)(tag - stem.data);
    for (size_t at = parts.class_start; at < stem.size;) {
        size_t bracket = index_from(stem, at, '<');
        add_literals(terms, kind, fragments, span_from(span_before(stem, bracket), at));
        at = inl_name_skip_brackets(stem, bracket);
        if (!at)
            break;
    }
    if (kind == TERM_CALLEE)
        add_literals(terms, TERM_SIGNATURE, TERM_NONE, span_from(name, parts.signature));
}
