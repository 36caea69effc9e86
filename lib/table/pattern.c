/* Matching a name against a pattern. */
#include "table/name.h"

/* A name or a pattern, taken apart. A part that is missing is empty. */
struct parts {
    struct span class_name, method, signature;
};

static struct parts take_apart(const char *text)
{
    inlay_name_parts at = inlay_name_split(text);
    return (struct parts){{text + at.class_start, at.class_end - at.class_start},
                          {text + at.method, at.signature - at.method},
                          inl_span(text + at.signature)};
}

/* As release 1.0.0 did: at the first colon and the first parenthesis. */
static struct parts take_apart_simply(const char *text)
{
    struct parts parts = {.class_name = {text, 0}};
    size_t class_size = strcspn(text, ":(");
    if (text[class_size] == ':') {
        parts.class_name = (struct span){text, class_size};
        text += class_size + 1;
    }
    parts.method = (struct span){text, strcspn(text, "(")};
    parts.signature = inl_span(text + parts.method.size);
    return parts;
}

static size_t next_character(struct span text, size_t at)
{
    do
        at++;
    while (at < text.size && (text.data[at] & 0xc0) == 0x80);
    return at;
}

/* Backing up only to the latest star is enough, and keeps the worst case polynomial. */
static bool glob(struct span text, struct span pattern)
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

/* Only brackets at the end are type arguments: XML dumps also spell "<Main>b__0" as "[Main]b__0". */
static struct span without_type_arguments(struct span text)
{
    size_t depth = 0;
    for (size_t at = text.size; at > 1 && (depth > 0 || text.data[at - 1] == ']'); at--) {
        depth += text.data[at - 1] == ']';
        if (text.data[at - 1] == '[' && --depth == 0)
            text.size = at - 1;
    }
    return text;
}

/* Type arguments count only if the pattern has a bracket, so that "*List*" does not match Box`1[List]. */
static bool part_matches(struct span text, struct span pattern)
{
    return glob(without_type_arguments(text), pattern) ||
           (pattern.size && memchr(pattern.data, '[', pattern.size) && glob(text, pattern));
}

static bool class_matches(struct span text, struct span pattern)
{
    if (part_matches(text, pattern))
        return true;
    size_t plain = without_type_arguments(text).size;
    for (size_t at = 1; at < plain; at++) {
        bool starts_class = text.data[at - 1] == '.' || text.data[at - 1] == '+';
        if (starts_class && part_matches((struct span){text.data + at, text.size - at}, pattern))
            return true;
    }
    return false;
}

/* A pattern may stop after the arguments, after the result or at the end. */
static bool signature_matches(struct span text, struct span pattern)
{
    for (size_t size = 1; size <= text.size; size++)
        if ((size == text.size || text.data[size] == ':') && glob((struct span){text.data, size}, pattern))
            return true;
    return false;
}

static bool parts_match(struct parts have, struct parts want)
{
    return part_matches(have.method, want.method) &&
           (!want.class_name.size || class_matches(have.class_name, want.class_name)) &&
           (!want.signature.size || signature_matches(have.signature, want.signature));
}

bool inlay_name_matches(const char *name, const char *pattern)
{
    return parts_match(take_apart(name), take_apart(pattern)) ||
           parts_match(take_apart_simply(name), take_apart_simply(pattern));
}
