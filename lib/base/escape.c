#include "base/escape.h"

#include "base/number.h"

enum { ESCAPE_SIZE = 4 };

/* `text` ends in a NUL, or has ESCAPE_SIZE bytes. */
static bool reads_as_escape(const char *text)
{
    return text[0] == '\\' && text[1] == 'x' && inl_digit(text[2]) < 16 && inl_digit(text[3]) < 16;
}

/* XML or YAML rejects these characters or treats them as line ends, or a terminal acts on them. */
static bool is_unsafe(uint32_t point)
{
    return point < 0xa0 || (point >= 0xd800 && point <= 0xdfff) || (point >= 0x2028 && point <= 0x202e) ||
           (point >= 0x2066 && point <= 0x2069) || point == 0xfeff || point == 0xfffe || point == 0xffff ||
           point > 0x10ffff;
}

/* The size of the multi-byte character at `text` if it may stay as it is, else 0. */
static size_t safe_sequence(const unsigned char *text)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (text[0] < 0xc2 || text[0] > 0xf4)
        return 0;
    size_t size = 2 + (size_t)(text[0] >= 0xe0) + (size_t)(text[0] >= 0xf0);
    uint32_t point = text[0] & (0x7fU >> size);
    for (size_t i = 1; i < size; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        point = point << 6 | (text[i] & 0x3fU);
    }
    return point < least[size] || is_unsafe(point) ? 0 : size;
}

/* The size of the character at `at` if it may stay as it is, else 0. */
static size_t safe_character(const char *text, const char *at)
{
    unsigned char byte = (unsigned char)*at;
    if (byte >= 0x80)
        return safe_sequence((const unsigned char *)at);
    if (byte == ' ')
        return at != text && at[1] != '\0';
    return byte > ' ' && byte != 0x7f && !reads_as_escape(at);
}

/* How many bytes from `at` may stay as they are. */
static size_t safe_run(const char *text, const char *at)
{
    const char *end = at;
    for (;;) {
        while (*end > ' ' && *end < 0x7f && *end != '\\')
            end++;
        size_t size = safe_character(text, end);
        if (size == 0)
            return (size_t)(end - at);
        end += size;
    }
}

static void spell_escape(char out[ESCAPE_SIZE], char byte)
{
    static const char digits[] = "0123456789abcdef";
    out[0] = '\\';
    out[1] = 'x';
    out[2] = digits[(unsigned char)byte >> 4];
    out[3] = digits[(unsigned char)byte & 15];
}

/* Copies as many whole characters as fit to out[length], and adds a NUL. Returns whether all of them fit. */
static bool put(char *out, size_t size, size_t length, const char *bytes, size_t count)
{
    size_t fits = count < size - length ? count : size - length - 1;
    while (fits > 0 && fits < count && (bytes[fits] & 0xc0) == 0x80)
        fits--;
    memcpy(out + length, bytes, fits);
    out[length + fits] = '\0';
    return fits == count;
}

size_t inlay_escape(const char *text, char *out, size_t size)
{
    size_t length = 0;
    bool has_room = size > 0;
    for (const char *at = text;; at++) {
        size_t run = safe_run(text, at);
        has_room = has_room && put(out, size, length, at, run);
        length += run;
        at += run;
        if (*at == '\0')
            return length;
        char escape[ESCAPE_SIZE];
        spell_escape(escape, *at);
        has_room = has_room && put(out, size, length, escape, ESCAPE_SIZE);
        length += ESCAPE_SIZE;
    }
}

/* Whether all eight bytes are printable ASCII, and none is a backslash. Each term sets a top bit if not. */
static bool is_plain_word(const char *bytes)
{
    const uint64_t ones = UINT64_C(0x0101010101010101);
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return !((word | (word + ones) | (word - ' ' * ones) | ((word ^ '\\' * ones) - ones)) & ones << 7);
}

/* A quick test that nearly every name passes. Text that fails it may still need no escape. */
static bool is_plain(struct span text)
{
    enum { WORD = sizeof(uint64_t) };
    if (text.size < WORD || text.data[0] == ' ' || text.data[text.size - 1] == ' ')
        return false;
    bool plain = is_plain_word(text.data + text.size - WORD);
    for (size_t at = 0; at + WORD < text.size; at += WORD)
        plain &= is_plain_word(text.data + at);
    return plain;
}

bool inl_append_escaped(struct buffer *out, const char *text)
{
    struct span whole = {text, strlen(text)};
    if (is_plain(whole))
        return inl_buffer_append(out, whole.data, whole.size);
    for (const char *at = text;; at++) {
        size_t run = safe_run(text, at);
        if (!inl_buffer_append(out, at, run))
            return false;
        at += run;
        if (*at == '\0')
            return true;
        char *escape = inl_buffer_extend(out, ESCAPE_SIZE);
        if (!escape)
            return false;
        spell_escape(escape, *at);
    }
}

size_t inl_unescape(char *text, size_t size)
{
    const char *first = size ? memchr(text, '\\', size) : NULL;
    if (!first)
        return size;
    size_t kept = (size_t)(first - text);
    for (size_t at = kept; at < size; kept++) {
        if (size - at >= ESCAPE_SIZE && reads_as_escape(text + at)) {
            text[kept] = (char)(inl_digit(text[at + 2]) << 4 | inl_digit(text[at + 3]));
            at += ESCAPE_SIZE;
        } else {
            text[kept] = text[at++];
        }
    }
    return kept;
}
