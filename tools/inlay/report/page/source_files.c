#include "report/page/source_files.h"

#include <errno.h>
#include <iconv.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>

#include "base/checksum.h"
#include "base/memory.h"
#include "base/text.h"

enum { MAX_FILE_SIZE = 64 << 20 };

#define NAME_THE_FOLDER "name its folder with --source-folder"

/* A pipe or a device might never end, so it is not opened. */
static struct source_text read_regular_file(const char *path)
{
    struct stat about;
    if (stat(path, &about) != 0)
        return (struct source_text){.fault = strerror(errno)};
    if (!S_ISREG(about.st_mode))
        return (struct source_text){.fault = "it is not a regular file"};
    if (about.st_size > MAX_FILE_SIZE)
        return (struct source_text){.fault = "it is larger than 64 MiB"};
    FILE *in = fopen(path, "rbe");
    if (!in)
        return (struct source_text){.fault = strerror(errno)};
    struct source_text text = {.content = memory_zeroed((size_t)about.st_size + 1, 1)};
    text.size = fread(text.content, 1, (size_t)about.st_size, in);
    if (ferror(in)) {
        const char *fault = strerror(errno);
        free(text.content);
        text = (struct source_text){.fault = fault};
    }
    fclose(in);
    return text;
}

static bool matches_with_line_ending(const char *checksum, struct source_text text, const char *ending)
{
    struct text_stream converted;
    FILE *out = text_stream_open(&converted);
    for (size_t i = 0; i < text.size; i++) {
        if (text.content[i] == '\n')
            fputs(ending, out);
        else if (text.content[i] != '\r' || text.content[i + 1] != '\n')
            putc(text.content[i], out);
    }
    char *content = text_stream_close(&converted);
    bool matches = checksum_matches(checksum, content, converted.size);
    free(content);
    return matches;
}

/* Git may check the same text out with other line endings. */
static bool is_as_compiled(const char *checksum, struct source_text text)
{
    return checksum_matches(checksum, text.content, text.size) ||
           matches_with_line_ending(checksum, text, "\n") || matches_with_line_ending(checksum, text, "\r\n");
}

static struct source_text read_real_path(const struct source_folders *folders, const char *real,
                                         const char *checksum)
{
    const char *rest = source_folders_below(folders, real);
    if (!rest)
        return (struct source_text){.fault = "it is outside the current folder; " NAME_THE_FOLDER};
    /* Files such as .env and .git/config hold secrets. Whoever has a file's checksum has seen the file. */
    if (!checksum && (rest[0] == '.' || strstr(rest, "/.")))
        return (struct source_text){.fault = "it is hidden, and the script has no checksum for it"};
    struct source_text text = read_regular_file(real);
    if (!text.content || !checksum || is_as_compiled(checksum, text))
        return text;
    free(text.content);
    return (struct source_text){.fault = "it has changed since the program was built"};
}

struct search {
    const struct source_folders *folders;
    const char *checksum;
    struct source_text result; /* with the fault of the first file that exists */
};

static void try_path(struct search *search, const char *path)
{
    char *real = search->result.content ? NULL : realpath(path, NULL);
    if (!real)
        return;
    struct source_text text = read_real_path(search->folders, real, search->checksum);
    if (text.content || !search->result.fault)
        search->result = text;
    free(real);
}

static void try_in_each_folder(struct search *search, const char *rest)
{
    LOCAL_STRINGS(strings);
    for (size_t i = 0; rest && i < search->folders->count; i++)
        try_path(search, strings_format(strings, "%s%s", search->folders->items[i], rest));
}

struct source_text source_file_read(const struct source_folders *folders, const char *path,
                                    const char *checksum)
{
    if (strlen(path) >= PATH_MAX)
        return (struct source_text){.fault = strerror(ENAMETOOLONG)};
    struct search search = {.folders = folders, .checksum = checksum};
    char *slashed = path_with_slashes(path);
    try_path(&search, path);
    try_in_each_folder(&search, slashed[0] == '/' ? path_below_build_root(slashed) : slashed);
    /* Only a checksum can tell the moved file from another of its name. */
    for (const char *at = slashed; checksum && (at = strchr(at, '/'));)
        try_in_each_folder(&search, ++at);
    free(slashed);
    if (!search.result.content && !search.result.fault)
        search.result.fault = "No such file; " NAME_THE_FOLDER;
    return search.result;
}

/* ---- Lines ---- */

/* Returns NULL if the content is not UTF-16. It ends at the first invalid character. */
static char *decode_utf16(const char *content, size_t *size)
{
    bool is_little_endian = *size >= 2 && memcmp(content, "\xff\xfe", 2) == 0;
    if (!is_little_endian && !(*size >= 2 && memcmp(content, "\xfe\xff", 2) == 0))
        return NULL;
    iconv_t converter = iconv_open("UTF-8", is_little_endian ? "UTF-16LE" : "UTF-16BE");
    if ((intptr_t)converter == -1)
        return NULL;
    size_t room = 2 * *size;
    char *text = memory_zeroed(room, 1), *out = text, *in = (char *)content;
    iconv(converter, &in, size, &out, &room);
    iconv_close(converter);
    *size = (size_t)(out - text);
    return text;
}

struct source_lines source_lines_begin(const char *content, size_t size)
{
    char *decoded = decode_utf16(content, &size);
    const char *text = decoded ? decoded : content;
    bool has_mark = size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0;
    return (struct source_lines){
        .rest = has_mark ? text + 3 : text, .limit = text + size, .decoded = decoded};
}

bool source_lines_next(struct source_lines *lines)
{
    const char *at = lines->rest, *limit = lines->limit;
    if (at == limit)
        return false;
    lines->number++;
    lines->start = at;
    while (at < limit && *at != '\n' && *at != '\r')
        at++;
    lines->end = at;
    lines->rest = at + (limit - at >= 2 && memcmp(at, "\r\n", 2) == 0 ? 2 : at < limit);
    return true;
}

void source_lines_free(struct source_lines *lines)
{
    free(lines->decoded);
}
