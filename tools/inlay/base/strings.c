#include "base/strings.h"

#include <stdio.h>

#include "base/memory.h"

const char *strings_keep(struct strings *strings, char *text)
{
    strings->items = memory_grow(strings->items, strings->count, &strings->capacity, sizeof text);
    return strings->items[strings->count++] = text;
}

char *format_values(const char *format, va_list values)
{
    char *text = NULL;
    return memory_required(vasprintf(&text, format, values) < 0 ? NULL : text);
}

const char *strings_format(struct strings *strings, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *text = format_values(format, values);
    va_end(values);
    return strings_keep(strings, text);
}

void strings_free(struct strings *strings)
{
    for (size_t i = 0; i < strings->count; i++)
        free(strings->items[i]);
    free(strings->items);
    *strings = (struct strings){0};
}
