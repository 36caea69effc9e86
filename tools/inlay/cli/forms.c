#include "cli/forms.h"

#include <string.h>
#include <strings.h>

#include "base/memory.h"

/* The first ending that fits counts, and a form's first entry is the one that we write. */
static const struct form {
    inlay_format format;
    const char *word, *ending;
} forms[] = {
    {INLAY_FORMAT_JIT_HEX, "jit-hex", ".jit-hex.xml"},
    {INLAY_FORMAT_JIT_DECIMAL, "jit-decimal", ".jit-decimal.xml"},
    {INLAY_FORMAT_XML, "xml", ".xml"},
    {INLAY_FORMAT_YAML, "yaml", ".yaml"},
    {INLAY_FORMAT_YAML, "yaml", ".yml"},
    {INLAY_FORMAT_IMAGE, "image", ".inlay"},
};

/* One of these may follow the form's ending. */
static const struct compression {
    const struct codec *codec;
    const char *ending;
} compressions[] = {{&gzip_codec, ".gz"}, {&xz_codec, ".xz"}, {&zstd_codec, ".zst"}};

/* A file with one of these endings is opened by something that cannot read a script. */
static const struct other_format {
    const char *endings; /* with a space between them */
    const char *advice;
} other_formats[] = {
    {".json .jsonl .ndjson .json5", "'inlay show --json' prints a script as JSON"},
    {".csv .tsv .xls .xlsx .ods", "'inlay show --csv' prints a script for a spreadsheet"},
    {".html .htm", "'inlay explore' writes a page"},
    {".txt .text .log .md .rst .rtf", "'inlay show' prints a script as text"},
    {".gz .xz .zst .gzip .zstd .bz2 .br .lz .lz4 .lzma .z .zip .7z .rar .tar .tgz .txz",
     "one of .gz, .xz and .zst may follow the ending, to compress the file"},
    {".xhtml .mhtml .pdf .doc .docx .svg .png .jpg .jpeg .gif .webp .dot .toml .ini .db .sqlite .parquet "
     ".nettrace .etl .etlx .folded .pprof .cs .fs .vb .il .csproj .fsproj .sln .c .h .cc .cpp .hpp .ll .bc "
     ".py .sh .js .css .dll .exe .pdb .so .o",
     NULL},
};

static bool ends_in(const char *path, size_t length, const char *ending)
{
    size_t size = strlen(ending);
    return length >= size && strncasecmp(path + length - size, ending, size) == 0;
}

static struct compression compression_of(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(compressions); i++)
        if (ends_in(path, strlen(path), compressions[i].ending))
            return compressions[i];
    return (struct compression){NULL, ""};
}

const struct codec *codec_of_path(const char *path)
{
    return compression_of(path).codec;
}

size_t path_uncompressed_length(const char *path)
{
    return strlen(path) - strlen(compression_of(path).ending);
}

bool form_of_word(const char *word, inlay_format *format)
{
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        if (strcasecmp(word, forms[i].word) == 0) {
            *format = forms[i].format;
            return true;
        }
    }
    return false;
}

bool form_of_path(const char *path, inlay_format *format)
{
    size_t length = path_uncompressed_length(path);
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        if (ends_in(path, length, forms[i].ending)) {
            *format = forms[i].format;
            return true;
        }
    }
    return false;
}

bool path_names_other_format(const char *path, const char **advice)
{
    size_t length = path_uncompressed_length(path);
    const char *dot = memrchr(path, '.', length);
    size_t size = dot ? (size_t)(path + length - dot) : 0;
    for (size_t i = 0; dot && i < COUNT_OF(other_formats); i++) {
        for (const char *at = other_formats[i].endings; at; at = strchr(at + 1, '.')) {
            if (strcspn(at, " ") == size && strncasecmp(at, dot, size) == 0) {
                *advice = other_formats[i].advice;
                return true;
            }
        }
    }
    return false;
}

bool path_names_page(const char *path)
{
    size_t length = path_uncompressed_length(path);
    return ends_in(path, length, ".html") || ends_in(path, length, ".htm");
}

const char *form_ending(inlay_format format)
{
    size_t i = 0;
    while (i + 1 < COUNT_OF(forms) && forms[i].format != format)
        i++;
    return forms[i].ending;
}

size_t path_stem_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *file = slash ? slash + 1 : path;
    const char *end = path + path_uncompressed_length(path);
    const char *dot = memrchr(file, '.', (size_t)(end - file));
    return (size_t)((dot && dot != file ? dot : end) - path);
}
