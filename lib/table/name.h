/*
 * Full method names: "Class[A]:Method[B](arguments):result:this" in .NET, "scope::function<B>(arguments)" in
 * C++. inlay.h has the hash and the matcher.
 */
#ifndef INLAY_TABLE_NAME_H
#define INLAY_TABLE_NAME_H

#include "base/buffer.h"

static inline struct span span_before(struct span text, size_t end)
{
    return (struct span){text.data, end};
}

static inline struct span span_from(struct span text, size_t start)
{
    return (struct span){text.data + start, text.size - start};
}

static inline struct span span_trimmed(struct span text)
{
    while (text.size && text.data[text.size - 1] == ' ')
        text.size--;
    while (text.size && text.data[0] == ' ')
        text = span_from(text, 1);
    return text;
}

static inline bool spans_are_equal(struct span one, struct span other)
{
    return one.size == other.size && memcmp(one.data, other.data, one.size) == 0;
}

static inline bool has_at(struct span text, size_t at, const char *wanted)
{
    size_t size = strlen(wanted);
    return text.size - at >= size && memcmp(text.data + at, wanted, size) == 0;
}

static inline bool span_ends_with(struct span text, const char *wanted)
{
    return text.size >= strlen(wanted) && has_at(text, text.size - strlen(wanted), wanted);
}

/* The position of a byte from `at` on, or the size if it is not there. */
static inline size_t index_from(struct span text, size_t at, char wanted)
{
    const char *found = memchr(text.data + at, wanted, text.size - at);
    return found ? (size_t)(found - text.data) : text.size;
}

static inline bool span_has(struct span text, char wanted)
{
    return index_from(text, 0, wanted) < text.size;
}

/* Whether a byte can be part of an identifier. */
static inline bool is_word_byte(char c)
{
    unsigned byte = (unsigned char)c;
    return (byte | 0x20) - 'a' < 26 || byte - '0' < 10 || byte == '_' || byte >= 0x80;
}

static inline bool is_opening_bracket(char c)
{
    return c == '(' || c == '[' || c == '<' || c == '{';
}

static inline bool is_closing_bracket(char c)
{
    return c == ')' || c == ']' || c == '>' || c == '}';
}

/* The position after the bracket that closes the one at `at`, or 0 if none does. */
size_t inl_name_skip_brackets(struct span text, size_t at);

/* The position of the bracket that the text's last byte closes, or 0 if there is none. */
size_t inl_name_opening_bracket(struct span text);

inlay_name_parts inl_name_split(struct span name);

bool inl_name_has_signature(const char *name);

/* Whether a host could hash this very name. "main" is whole in C, but "Class:Method" lacks its signature. */
bool inl_name_is_whole(const char *name);

/*
 * Whether a name is damaged, as when its file was saved in a code page or an editor replaced bytes that it
 * could not decode.
 */
bool inl_name_is_garbled(const char *name);

#define GARBLED_KEY_WARNING                                                                                  \
    "this name is not clean UTF-8, so its hash may match nothing: save the file as UTF-8"

#endif
