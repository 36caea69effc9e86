#include "report/page/page.h"

#include <string.h>

#include "base/compression.h"
#include "base/memory.h"
#include "base/text.h"
#include "report/page/excerpts.h"
#include "report/page/template.h"

static void print_base64(FILE *out, const unsigned char *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++)
            group = group << 8 | (at + i < size ? bytes[at + i] : 0U);
        for (size_t i = 0; i < 4; i++)
            putc(at + i <= size ? digits[group >> (18 - 6 * i) & 63] : '=', out);
    }
}

static inlay_status write_data(void *page, FILE *stream, inlay_error *error)
{
    (void)error;
    page_print_data(stream, page);
    return INLAY_OK;
}

static inlay_status write_names(void *page_file, FILE *stream, inlay_error *error)
{
    (void)error;
    const struct page_file *file = page_file;
    struct json json = {.out = stream};
    json_begin_array(&json, NULL);
    for (size_t i = 0; i < file->count; i++)
        json_text(&json, NULL, file->parts[i].part);
    json_end_array(&json);
    return INLAY_OK;
}

/* A piece is gzip, which browsers can undo, in base64. So no user's text ever meets the HTML parser. */
static inlay_status print_piece(FILE *out, inlay_status (*write)(void *, FILE *, inlay_error *), void *data,
                                inlay_error *error)
{
    struct text_stream packed;
    inlay_status status = write_compressed(text_stream_open(&packed), &gzip_codec, write, data, error);
    char *bytes = text_stream_close(&packed);
    print_base64(out, (const unsigned char *)bytes, packed.size);
    free(bytes);
    return status;
}

/* Each part is a piece, so that the browser unpacks only one. Any names come first, and dots divide them all.
 */
inlay_status page_write(void *file, FILE *stream, inlay_error *error)
{
    const struct page_file *self = file;
    const char *html = (const char *)page_template, *placeholder = strstr(html, PAGE_DATA_PLACEHOLDER);
    fwrite(html, 1, (size_t)(placeholder - html), stream);
    inlay_status status = self->names_parts ? print_piece(stream, write_names, file, error) : INLAY_OK;
    struct source_notes sources = {0};
    for (size_t i = 0; i < self->count && status == INLAY_OK; i++) {
        struct page part = self->parts[i];
        part.sources = self->includes_source ? &sources : NULL;
        fputs(self->names_parts ? "." : "", stream);
        status = print_piece(stream, write_data, &part, error);
    }
    if (self->includes_source)
        source_notes_finish(&sources);
    fputs(placeholder + strlen(PAGE_DATA_PLACEHOLDER), stream);
    return status;
}

/* Every release's page starts with the same lines, down to its title. */
bool page_is_in_file(const char *path)
{
    const char *html = (const char *)page_template;
    size_t size = (size_t)(strstr(html, "</title>") - html);
    char *start = memory_zeroed(size, 1);
    FILE *file = fopen(path, "re");
    bool is_page = file && fread(start, 1, size, file) == size && memcmp(start, html, size) == 0;
    if (file)
        fclose(file);
    free(start);
    return is_page;
}
