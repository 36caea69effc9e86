#include "run/process_result.h"

#include <string.h>
#include <unistd.h>

#include "base/keyed.h"
#include "base/memory.h"
#include "base/text.h"

enum { READ_SIZE = 1 << 16, SHOWN_BYTES = 2000 };

/* The same bytes go however the reads divided them, so that equal streams stay equal. */
static void drop_middle(struct printed *printed)
{
    const size_t dropped = MAX_PRINTED - 2 * PRINTED_HEAD;
    char *middle = printed->text + PRINTED_HEAD;
    printed->middle = key_with(printed->middle, key_of_bytes(middle, dropped)) | 1;
    printed->size -= dropped;
    memmove(middle, middle + dropped, printed->size - PRINTED_HEAD);
}

ssize_t printed_read(struct printed *printed, int file)
{
    printed->text = memory_grow(printed->text, printed->size + READ_SIZE, &printed->capacity, 1);
    ssize_t size = read(file, printed->text + printed->size, READ_SIZE);
    printed->size += size > 0 ? (size_t)size : 0;
    if (printed->size > MAX_PRINTED)
        drop_middle(printed);
    printed->text[printed->size] = '\0';
    return size;
}

void printed_free(struct printed printed[STREAMS])
{
    for (enum stream stream = STREAM_OUTPUT; stream < STREAMS; stream++) {
        free(printed[stream].text);
        printed[stream] = (struct printed){0};
    }
}

static void quote_end(FILE *out, const struct printed *printed)
{
    LOCAL_STRINGS(strings);
    for (size_t at = printed->size > SHOWN_BYTES ? printed->size - SHOWN_BYTES : 0; at < printed->size;) {
        at += strspn(printed->text + at, " \t");
        const char *line = printed->text + at;
        fprintf(out, "  | %s\n",
                escaped(strings, strings_format(strings, "%.*s", (int)strcspn(line, "\r\n"), line)));
        at += strcspn(line, "\n") + 1;
    }
}

char *process_output_tail(const struct process_result *result)
{
    if (!result->printed[STREAM_OUTPUT].size && !result->printed[STREAM_ERROR].size)
        return NULL;
    struct text_stream quoted;
    FILE *out = text_stream_open(&quoted);
    for (enum stream stream = STREAM_OUTPUT; stream < STREAMS; stream++)
        quote_end(out, &result->printed[stream]);
    return text_stream_close(&quoted);
}
