#include "base/buffer.h"

#include <stdarg.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { FIRST_CAPACITY = 512, HUGE_PAGE = 2 << 20 };

/* Leaves a spare byte, which is where inl_buffer_string puts its NUL. */
bool inl_buffer_grow(struct buffer *buffer, size_t extra)
{
    char *data = NULL;
    size_t capacity = buffer->capacity ? buffer->capacity + buffer->capacity / 2 : FIRST_CAPACITY;
    if (buffer->size < SIZE_MAX / 4 && extra < SIZE_MAX / 4) {
        if (capacity <= buffer->size + extra)
            capacity = buffer->size + extra + 1;
        data = realloc(buffer->data, capacity);
    }
    if (!data) {
        buffer->failed = true;
        return false;
    }
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

bool inl_buffer_reserve(struct buffer *buffer, size_t size)
{
    size_t unit = size >= LARGE_BUFFER ? HUGE_PAGE : CACHE_LINE;
    size_t capacity = (size / unit + 1) * unit;
    char *data = size >= buffer->size && size < SIZE_MAX / 4 ? aligned_alloc(unit, capacity) : NULL;
    if (!data)
        return false;
#ifdef MADV_HUGEPAGE
    if (unit == HUGE_PAGE)
        madvise(data, capacity, MADV_HUGEPAGE);
#endif
    if (buffer->size)
        memcpy(data, buffer->data, buffer->size);
    free(buffer->data);
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

bool inl_buffer_append_zeros(struct buffer *buffer, size_t size)
{
    void *room = inl_buffer_extend(buffer, size);
    if (room)
        memset(room, 0, size);
    return room != NULL;
}

bool inl_buffer_printf(struct buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    char *room = inl_buffer_extend(buffer, size);
    if (!room)
        return false;
    va_start(arguments, format);
    vsnprintf(room, size + 1, format, arguments);
    va_end(arguments);
    return true;
}

const char *inl_buffer_string(struct buffer *buffer)
{
    if (buffer->failed)
        return NULL;
    if (!buffer->data)
        return "";
    buffer->data[buffer->size] = '\0';
    return buffer->data;
}

void inl_buffer_free(struct buffer *buffer)
{
    free(buffer->data);
    *buffer = (struct buffer){0};
}
