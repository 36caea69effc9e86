#include "format/encoding.h"

#include <errno.h>
#include <iconv.h>
#include <strings.h>

enum { MAX_DECLARATION = 200, MAX_ENCODING_NAME = 40 };

/* Longer marks first, since UTF-32LE's begins with UTF-16LE's. */
static const struct mark {
    struct span bytes;
    const char *encoding;
} marks[] = {
    {{"\xff\xfe\0\0", 4}, "UTF-32LE"}, {{"\0\0\xfe\xff", 4}, "UTF-32BE"}, {{"\xef\xbb\xbf", 3}, "UTF-8"},
    {{"\xff\xfe", 2}, "UTF-16LE"},     {{"\xfe\xff", 2}, "UTF-16BE"},
};

static const char *take_mark(struct span *text)
{
    for (const struct mark *mark = marks; mark < marks + sizeof marks / sizeof *marks; mark++) {
        size_t size = mark->bytes.size;
        if (text->size >= size && memcmp(text->data, mark->bytes.data, size) == 0) {
            *text = (struct span){text->data + size, text->size - size};
            return mark->encoding;
        }
    }
    return NULL;
}

static bool read_declared_encoding(struct span text, char name[MAX_ENCODING_NAME + 1])
{
    char start[MAX_DECLARATION + 1] = {0};
    char declaration[MAX_DECLARATION + 1];
    if (text.size)
        memcpy(start, text.data, text.size < MAX_DECLARATION ? text.size : MAX_DECLARATION);
    const char *field =
        sscanf(start, " <?xml%200[^>]", declaration) == 1 ? strstr(declaration, "encoding") : NULL;
    return field && sscanf(field, "encoding = %*1[\"']%40[-._A-Za-z0-9]", name) == 1;
}

static inlay_status convert(struct source *source, const char *encoding, struct buffer *converted,
                            inlay_error *error)
{
    /* No encoding takes more than three bytes of UTF-8 for one of its own. */
    size_t room = source->text.size * 3;
    char *out = inl_buffer_extend(converted, room);
    if (!out)
        return inl_fail_memory(error);
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return inl_fail_at(error, INLAY_ERROR_FORMAT, ((struct place){source->name, 1, 1}),
                           "cannot convert from the encoding \"%s\": save the file as UTF-8", encoding);
    char *in = (char *)source->text.data;
    size_t left = source->text.size;
    iconv(converter, &in, &left, &out, &room);
    iconv_close(converter);

    source->text = (struct span){converted->data, converted->size - room};
    if (left)
        return inl_fail_at(error, INLAY_ERROR_FORMAT, inl_source_place(source, out), "this is not valid %s",
                           encoding);
    return INLAY_OK;
}

static inlay_status refuse(const struct source *source, const char *cause, inlay_error *error)
{
    return inl_fail_at(error, INLAY_ERROR_FORMAT, ((struct place){source->name, 1, 1}), "%s", cause);
}

inlay_status inl_decode(struct source *source, struct buffer *converted, inlay_error *error)
{
    char declared[MAX_ENCODING_NAME + 1];
    const char *encoding = take_mark(&source->text);
    if (!encoding && source->text.size >= 2 && !source->text.data[0] != !source->text.data[1])
        return refuse(
            source,
            "the file starts with a NUL byte; if it is UTF-16, save it with a byte-order mark or as "
            "UTF-8",
            error);
    if (!encoding && read_declared_encoding(source->text, declared)) {
        encoding = declared;
        if (strncasecmp(declared, "UTF-16", strlen("UTF-16")) == 0)
            return refuse(source, "the declaration says UTF-16, but the file is not: change it to utf-8",
                          error);
    }
    if (!encoding || strcasecmp(encoding, "UTF-8") == 0 || strcasecmp(encoding, "UTF8") == 0)
        return INLAY_OK;
    return convert(source, encoding, converted, error);
}
