/* Printing users' text so that it stays text, on a terminal and in JSON. */
#include "cli/cli.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

char *cli_escaped(const char *text)
{
    size_t size = inlay_escape(text, NULL, 0) + 1;
    char *escaped = cli_calloc(size, 1);
    inlay_escape(text, escaped, size);
    return escaped;
}

void cli_print_text(FILE *out, const char *text)
{
    char *escaped = cli_escaped(text);
    fputs(escaped, out);
    free(escaped);
}

void cli_print_json(FILE *out, const char *text)
{
    if (!text) {
        fputs("null", out);
        return;
    }
    char *escaped = cli_escaped(text);
    putc('"', out);
    for (const char *at = escaped; *at; at++) {
        if (*at == '"' || *at == '\\')
            putc('\\', out);
        putc(*at, out);
    }
    putc('"', out);
    free(escaped);
}

char *cli_method_label(const inlay_entry *entry)
{
    inlay_method method = entry->method;
    if (entry->name)
        return cli_escaped(entry->name);
    if (method.token || method.hash)
        return cli_format("%08" PRIx32 ":%08" PRIx32, method.token, method.hash);
    if (method.id)
        return cli_format("id %016" PRIx64, method.id);
    return cli_format("<unknown>");
}

bool cli_colour(FILE *out)
{
    const char *no_color = getenv("NO_COLOR");
    return isatty(fileno(out)) && !(no_color && *no_color);
}
