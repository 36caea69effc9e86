/* A growing array of bytes. */
#ifndef INLAY_BASE_BUFFER_H
#define INLAY_BASE_BUFFER_H

#include <string.h>

#include "base/compiler.h"
#include "inlay.h"

/*
 * Initialise it to {0}. A failed allocation sets `failed` and leaves the content unchanged, so a writer can
 * append many times and check once at the end.
 */
struct buffer {
    char *data;
    size_t size, capacity;
    bool failed;
};

/* A buffer as an array of records. */
#define BUFFER_ITEMS(buffer, type) ((type *)(void *)(buffer).data)
#define BUFFER_LENGTH(buffer, type) ((uint32_t)((buffer).size / sizeof(type)))

/* Borrowed bytes, which are not terminated by a NUL. */
struct span {
    const char *data;
    size_t size;
};

/* NULL gives an empty span. */
static inline struct span inl_span(const char *text)
{
    return (struct span){text, text ? strlen(text) : 0};
}

static inline bool inl_span_is(struct span span, const char *text)
{
    return span.size == strlen(text) && (span.size == 0 || memcmp(span.data, text, span.size) == 0);
}

/*
 * Whether the span is this word, in any letter case. `word` is in lower case. strncasecmp would follow the
 * host's locale, and in a Turkish one "JIT" is not "jit".
 */
static inline bool inl_span_is_keyword(struct span span, const char *word)
{
    if (span.size != strlen(word))
        return false;
    for (size_t i = 0; i < span.size; i++) {
        char c = span.data[i];
        if ((c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c) != word[i])
            return false;
    }
    return true;
}

bool inl_buffer_grow(struct buffer *buffer, size_t extra);

enum { CACHE_LINE = 64, LARGE_BUFFER = 1 << 20 };

/*
 * Moves the content to new memory that is aligned to a cache line and has room for `size` bytes in total.
 * From LARGE_BUFFER up it asks for huge pages, which avoid most page faults. A failure changes nothing.
 */
bool inl_buffer_reserve(struct buffer *buffer, size_t size);

/* Adds `size` bytes that the caller fills, or returns NULL. */
static inline void *inl_buffer_extend(struct buffer *buffer, size_t size)
{
    if (size >= buffer->capacity - buffer->size && !inl_buffer_grow(buffer, size))
        return NULL;
    buffer->size += size;
    return buffer->data + buffer->size - size;
}

static inline bool inl_buffer_append(struct buffer *buffer, const void *bytes, size_t size)
{
    void *room = inl_buffer_extend(buffer, size);
    if (room && size)
        memcpy(room, bytes, size);
    return room != NULL;
}

bool inl_buffer_append_zeros(struct buffer *buffer, size_t size);

static inline bool inl_buffer_text(struct buffer *buffer, const char *text)
{
    return inl_buffer_append(buffer, text, strlen(text));
}

bool inl_buffer_printf(struct buffer *buffer, const char *format, ...) INL_PRINTF(2, 3);

/* The content as a C string, valid until the next change, or NULL if any append failed. */
const char *inl_buffer_string(struct buffer *buffer);

void inl_buffer_free(struct buffer *buffer);

#endif
