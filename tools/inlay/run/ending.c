#include "run/ending.h"

#include <string.h>

#include "base/text.h"

enum { SHOWN_BYTES = 2000 };

char *ending_last_words(const struct ending *ending)
{
    if (!ending->output_size)
        return NULL;
    const char *end = ending->output + ending->output_size;
    struct text_stream quoted;
    FILE *out = text_stream_open(&quoted);
    for (const char *at = ending->output_size > SHOWN_BYTES ? end - SHOWN_BYTES : ending->output; at < end;) {
        at += strspn(at, " \t");
        const char *line = temporary(text_format("%.*s", (int)strcspn(at, "\r\n"), at));
        fprintf(out, "  | %s\n", escaped(line));
        at += strcspn(at, "\n") + 1;
    }
    return text_stream_close(&quoted);
}
