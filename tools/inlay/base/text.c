#include "base/text.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"

char *text_format(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *text = format_values(format, values);
    va_end(values);
    return text;
}

FILE *text_stream_open(struct text_stream *text)
{
    return text->stream = memory_required(open_memstream(&text->text, &text->size));
}

char *text_stream_close(struct text_stream *text)
{
    bool whole = !ferror(text->stream);
    return memory_required(fclose(text->stream) == 0 && whole ? text->text : NULL);
}

static char *escaped_copy(const char *text)
{
    size_t size = inlay_escape(text, NULL, 0) + 1;
    char *result = memory_zeroed(size, 1);
    inlay_escape(text, result, size);
    return result;
}

const char *escaped(struct strings *strings, const char *text)
{
    return strings_keep(strings, escaped_copy(text));
}

void print_escaped(FILE *out, const char *text)
{
    char *safe = escaped_copy(text);
    fputs(safe, out);
    free(safe);
}

static void print_shell_word(FILE *out, const char *word)
{
    static const char plain[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_./=+,@%-";
    char *safe = escaped_copy(word);
    const char *quote = safe[0] && !safe[strspn(safe, plain)] ? "" : "'";
    fputs(quote, out);
    for (const char *at = safe; *at; at++)
        fprintf(out, *at == '\'' ? "'\\%c'" : "%c", *at);
    fputs(quote, out);
    free(safe);
}

const char *shell_word(struct strings *strings, const char *word)
{
    struct text_stream text;
    print_shell_word(text_stream_open(&text), word);
    return strings_keep(strings, text_stream_close(&text));
}

char *shell_words(char *const *words)
{
    struct text_stream text;
    FILE *out = text_stream_open(&text);
    for (size_t i = 0; words[i]; i++) {
        fputs(i ? " " : "", out);
        print_shell_word(out, words[i]);
    }
    return text_stream_close(&text);
}

const char *counted(struct strings *strings, uint64_t count, const char *noun)
{
    const char *plural = noun[strlen(noun) - 1] == 's' ? "es" : "s";
    return strings_format(strings, "%" PRIu64 " %s%s", count, noun, count == 1 ? "" : plural);
}

void print_wrapped(FILE *out, int column, int margin, const char *text)
{
    if (column > 0 && column + 2 > margin) {
        fputc('\n', out);
        column = 0;
    }
    while (*text) {
        int length = (int)strcspn(text, " \n");
        if (column > margin && column + 1 + length > LINE_WIDTH) {
            fputc('\n', out);
            column = 0;
        }
        column +=
            fprintf(out, "%*s%.*s", column < margin || column == 0 ? margin - column : 1, "", length, text);
        text += length;
        text += strspn(text, " \n");
    }
    fputc('\n', out);
}

bool text_wants_colour(FILE *out)
{
    const char *no_color = getenv("NO_COLOR");
    return isatty(fileno(out)) && !(no_color && *no_color);
}
