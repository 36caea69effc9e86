/*
 * Full method names: "Class[A]:Method[B](arguments):result:this" in .NET, "scope::function<B>(arguments)" in
 * C++. inlay.h has the hash and the matcher.
 */
#ifndef INLAY_TABLE_NAME_H
#define INLAY_TABLE_NAME_H

#include "base/buffer.h"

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

inlay_name_parts inl_name_split(struct span name);

bool inl_name_has_signature(const char *name);

/*
 * Whether a name is damaged, as when its file was saved in a code page or an editor replaced bytes that it
 * could not decode.
 */
bool inl_name_is_garbled(const char *name);

#define GARBLED_KEY_WARNING                                                                                  \
    "this name is not clean UTF-8, so its hash may match nothing: save the file as UTF-8"

#endif
