#include "base/strings.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/memory.h"

const char *strings_keep(struct strings *strings, char *text)
{
    strings->items = memory_grow(strings->items, strings->count, &strings->capacity, sizeof text);
    return strings->items[strings->count++] = text;
}

const char *strings_format(struct strings *strings, const char *format, ...)
{
    char *text = NULL;
    va_list values;
    va_start(values, format);
    int length = vasprintf(&text, format, values);
    va_end(values);
    return strings_keep(strings, memory_required(length < 0 ? NULL : text));
}

void strings_free(struct strings *strings)
{
    for (size_t i = 0; i < strings->count; i++)
        free(strings->items[i]);
    free(strings->items);
    *strings = (struct strings){0};
}
