/* Allocation that exits when memory runs out. */
#include "cli/cli.h"

#include <stdarg.h>
#include <stdlib.h>

static void *allocated(void *memory)
{
    if (!memory)
        cli_die("out of memory");
    return memory;
}

void *cli_calloc(size_t count, size_t size)
{
    return allocated(calloc(count ? count : 1, size));
}

char *cli_format(const char *format, ...)
{
    char *text = NULL;
    va_list values;
    va_start(values, format);
    int length = vasprintf(&text, format, values);
    va_end(values);
    return allocated(length < 0 ? NULL : text);
}

void *cli_grow(void *array, size_t count, size_t *capacity, size_t item_size)
{
    if (count < *capacity)
        return array;
    *capacity = count < 8 ? 16 : 2 * count;
    return allocated(reallocarray(array, *capacity, item_size));
}
