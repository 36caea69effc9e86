/* Such a symbol is "_ZN", each part of the path after its length, "17h" and sixteen digits, and "E". */
#include "rust_names.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { HASH_DIGITS = 16 };

static const char hex_digits[] = "0123456789abcdef";

static bool is_hash(const char *text)
{
    return strncmp(text, "17h", 3) == 0 && strspn(text + 3, hex_digits) == HASH_DIGITS &&
           text[3 + HASH_DIGITS] == 'E';
}

/* Reads an escape such as "$LT$" or "$u20$", and returns its size; or 0 if there is none. */
static size_t read_escape(const char *text, size_t size, char *character)
{
    static const char *const escapes[] = {"$SP$@", "$BP$*", "$RF$&", "$LT$<",
                                          "$GT$>", "$LP$(", "$RP$)", "$C$,"};
    for (size_t i = 0; i < sizeof escapes / sizeof *escapes; i++) {
        size_t length = strlen(escapes[i]) - 1;
        if (length <= size && strncmp(text, escapes[i], length) == 0) {
            *character = escapes[i][length];
            return length;
        }
    }
    if (size < 5 || strncmp(text, "$u", 2) != 0 || strspn(text + 2, hex_digits) != 2 || text[4] != '$')
        return 0;
    long code = strtol(text + 2, NULL, 16);
    *character = (char)code;
    return code >= ' ' && code <= '~' ? 5 : 0;
}

static char *write_part(char *out, const char *part, size_t size)
{
    /* A part may not start with '$', so it gets an underscore. */
    for (size_t at = size > 1 && strncmp(part, "_$", 2) == 0; at < size;) {
        size_t escape = read_escape(part + at, size - at, out);
        if (escape) {
            out++;
            at += escape;
        } else if (size - at > 1 && strncmp(part + at, "..", 2) == 0) {
            out = stpcpy(out, "::");
            at += 2;
        } else {
            *out++ = part[at++];
        }
    }
    return out;
}

char *rust_legacy_name(const char *symbol)
{
    if (strncmp(symbol, "_ZN", 3) != 0 || !strstr(symbol, "17h"))
        return NULL;
    const char *at = symbol + 3, *end = symbol + strlen(symbol);
    char *name = calloc(2, (size_t)(end - symbol)), *out = name;
    while (name && !is_hash(at) && *at >= '1' && *at <= '9') {
        char *part;
        unsigned long size = strtoul(at, &part, 10);
        if (size > (size_t)(end - part))
            break;
        out = write_part(out == name ? out : stpcpy(out, "::"), part, size);
        at = part + size;
    }
    if (out != name && is_hash(at)) {
        *out = '\0';
        return name;
    }
    free(name);
    return NULL;
}
