#include "table/rules/glob.h"

static size_t next_character(struct span text, size_t at)
{
    do
        at++;
    while (at < text.size && (text.data[at] & 0xc0) == 0x80);
    return at;
}

static size_t skip_spaces(struct span text, size_t at)
{
    while (at < text.size && text.data[at] == ' ')
        at++;
    return at;
}

/* Backing up only to the latest star is enough, and keeps the worst case polynomial. */
INL_INLINE bool glob(struct span text, struct span pattern, bool ignores_space_after_comma)
{
    size_t at = 0;
    size_t next = 0;
    size_t after_star = 0;
    size_t star_end = 0;
    while (at < text.size) {
        int wanted = next < pattern.size ? (unsigned char)pattern.data[next] : 0;
        if (wanted == '*') {
            after_star = ++next;
            star_end = at;
        } else if (ignores_space_after_comma && wanted == ',' && text.data[at] == ',') {
            at = skip_spaces(text, at + 1);
            next = skip_spaces(pattern, next + 1);
        } else if (wanted == '?' || wanted == (unsigned char)text.data[at]) {
            at = wanted == '?' ? next_character(text, at) : at + 1;
            next++;
        } else if (after_star) {
            next = after_star;
            at = star_end = next_character(text, star_end);
        } else {
            return false;
        }
    }
    while (next < pattern.size && pattern.data[next] == '*')
        next++;
    return next == pattern.size;
}

bool inl_glob(struct span text, struct span pattern)
{
    return spans_are_equal(text, pattern) || glob(text, pattern, false);
}

struct span inl_without_type_arguments(struct span text)
{
    size_t depth = 0;
    for (size_t at = text.size; at > 1 && (depth > 0 || text.data[at - 1] == ']'); at--) {
        depth += text.data[at - 1] == ']';
        if (text.data[at - 1] == '[' && --depth == 0)
            text.size = at - 1;
    }
    return text;
}

bool inl_glob_method(struct span text, struct span pattern)
{
    return spans_are_equal(text, pattern) || inl_glob(inl_without_type_arguments(text), pattern) ||
           (span_has(pattern, '[') && inl_glob(text, pattern));
}

bool inl_glob_class(struct span text, struct span pattern)
{
    if (inl_glob_method(text, pattern))
        return true;
    size_t plain = inl_without_type_arguments(text).size;
    for (size_t at = 1; at < plain; at++) {
        bool starts_class = text.data[at - 1] == '.' || text.data[at - 1] == '+';
        if (starts_class && inl_glob_method(span_from(text, at), pattern))
            return true;
    }
    return false;
}

/* The result of .NET follows a colon, and the qualifiers of C++ follow a space. */
static bool may_stop_at(struct span signature, size_t at)
{
    return at == signature.size || signature.data[at] == ':' ||
           (signature.data[at] == ' ' && signature.data[at - 1] == ')');
}

bool inl_glob_signature(struct span text, struct span pattern)
{
    for (size_t size = text.size; size > 0; size--) {
        struct span start = span_before(text, size);
        if (may_stop_at(text, size) &&
            (inl_glob(start, pattern) || (span_has(pattern, ',') && glob(start, pattern, true))))
            return true;
    }
    return false;
}
