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

bool form_of_word(const char *word, inlay_format *format)
{
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        if (strcmp(word, forms[i].word) == 0) {
            *format = forms[i].format;
            return true;
        }
    }
    return false;
}

bool form_of_path(const char *path, inlay_format *format)
{
    size_t length = strlen(path);
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        size_t ending = strlen(forms[i].ending);
        if (length >= ending && strcasecmp(path + length - ending, forms[i].ending) == 0) {
            *format = forms[i].format;
            return true;
        }
    }
    return false;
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
    const char *dot = strrchr(file, '.');
    return dot && dot != file ? (size_t)(dot - path) : strlen(path);
}
