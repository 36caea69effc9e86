#include "report/page/page.h"

#include <string.h>

#include "base/compression.h"
#include "base/memory.h"
#include "base/text.h"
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

/* The data is gzip, which browsers can undo, in base64. So no user's text ever meets the HTML parser. */
inlay_status page_write(void *page, FILE *stream, inlay_error *error)
{
    struct text_stream packed;
    inlay_status status = write_compressed(text_stream_open(&packed), &gzip_codec, write_data, page, error);
    char *bytes = text_stream_close(&packed);
    if (status == INLAY_OK) {
        const char *html = (const char *)page_template, *placeholder = strstr(html, PAGE_DATA_PLACEHOLDER);
        fwrite(html, 1, (size_t)(placeholder - html), stream);
        print_base64(stream, (const unsigned char *)bytes, packed.size);
        fputs(placeholder + strlen(PAGE_DATA_PLACEHOLDER), stream);
    }
    free(bytes);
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
