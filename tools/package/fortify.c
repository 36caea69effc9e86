/*
 * Debian's static libraries need only these few functions of glibc's that musl lacks, so the build for musl
 * links them too. Each aborts where its text would overflow the buffer, as glibc's does.
 */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#pragma GCC diagnostic ignored "-Wmissing-prototypes"
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
#pragma GCC visibility push(hidden)

int __vsnprintf_chk(char *out, size_t size, int level, size_t room, const char *format, va_list values)
{
    (void)level;
    if (size > room)
        abort();
    return vsnprintf(out, size, format, values);
}

int __snprintf_chk(char *out, size_t size, int level, size_t room, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    int length = __vsnprintf_chk(out, size, level, room, format, values);
    va_end(values);
    return length;
}

/* `room` is SIZE_MAX if the compiler did not know it, and musl takes no size above INT_MAX. */
int __sprintf_chk(char *out, int level, size_t room, const char *format, ...)
{
    (void)level;
    va_list values;
    va_start(values, format);
    int length = room > __INT_MAX__ ? vsprintf(out, format, values) : vsnprintf(out, room, format, values);
    va_end(values);
    if (length >= 0 && (size_t)length >= room)
        abort();
    return length;
}

int __fprintf_chk(FILE *out, int level, const char *format, ...)
{
    (void)level;
    va_list values;
    va_start(values, format);
    int length = vfprintf(out, format, values);
    va_end(values);
    return length;
}

char *__strcpy_chk(char *out, const char *text, size_t room)
{
    size_t size = strlen(text) + 1;
    if (size > room)
        abort();
    return memcpy(out, text, size);
}

ssize_t __read_chk(int file, void *out, size_t size, size_t room)
{
    if (size > room)
        abort();
    return read(file, out, size);
}

#pragma GCC visibility pop
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
