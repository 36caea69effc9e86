#include "model/names/names.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

size_t name_stem_size(const char *name)
{
    return inlay_name_split(name).signature;
}

static bool is_word_byte(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c & 0x80;
}

size_t name_word_size(const char *text)
{
    size_t size = 0;
    while (is_word_byte(text[size]))
        size++;
    return size;
}

/* Angle brackets in a "Class:Method" are part of it, and so are the brackets of "int[]" and "operator<". */
static bool starts_type_arguments(const char *name, size_t at, bool has_templates)
{
    size_t keyword = strlen("operator");
    bool is_list =
        (name[at] == '<' && has_templates) || (name[at] == '[' && name[at + 1] != ']' && name[at + 1] != ',');
    return is_list && at > 0 && (is_word_byte(name[at - 1]) || strchr(">])", name[at - 1])) &&
           (at < keyword || strncmp(name + at - keyword, "operator", keyword) != 0);
}

const char *name_without_type_arguments(struct strings *strings, const char *name)
{
    inlay_name_parts parts = inlay_name_split(name);
    bool has_templates = parts.method != parts.class_end + 1;
    char *bare = memory_zeroed(parts.signature + 1, 1);
    for (size_t at = 0, size = 0, depth = 0; at < parts.signature; at++) {
        if (!depth && !starts_type_arguments(name, at, has_templates))
            bare[size++] = name[at];
        else if (strchr("(<[{", name[at]))
            depth++;
        else if (strchr(")>]}", name[at]))
            depth--;
    }
    return strings_keep(strings, bare);
}

const char *name_without_namespace(const char *name)
{
    inlay_name_parts parts = inlay_name_split(name);
    if (parts.method == parts.class_end + 1)
        return name + name_namespace_size(name);
    size_t start = parts.class_start;
    for (size_t at = start, depth = 0; at + 1 < parts.class_end; at++) {
        depth += strchr("(<[{", name[at]) != NULL;
        depth -= strchr(")>]}", name[at]) != NULL;
        /* A lambda's class means little without the function that it is in. */
        if (!depth && name[at] == ':' && name[at + 1] == ':' && is_word_byte(name[at + 2]))
            start = at + 2;
    }
    return name + start;
}

size_t name_namespace_size(const char *name)
{
    inlay_name_parts parts = inlay_name_split(name);
    size_t size = 0;
    /* A nested class, or one that a compiler made up, has no namespace of its own. */
    for (size_t i = parts.class_start; i < parts.class_end && !strchr("+<[", name[i]); i++)
        if (name[i] == '.')
            size = i + 1;
    return size;
}

bool name_has_signature(const char *name)
{
    return name && strchr(name, '(') && name[name_stem_size(name)];
}

bool method_matches(const inlay_entry *method, const char *pattern)
{
    return inlay_pattern_matches(&(inlay_subject){.method = method->method, .name = method->name}, pattern);
}

void method_print(FILE *out, const inlay_entry *method)
{
    inlay_method identity = method->method;
    if (method->name)
        print_escaped(out, method->name);
    else if (identity.token || identity.hash)
        fprintf(out, "%08" PRIx32 ":%08" PRIx32, identity.token, identity.hash);
    else if (identity.id)
        fprintf(out, "id %016" PRIx64, identity.id);
    else
        fputs("<unknown>", out);
}

const char *method_label(struct strings *strings, const inlay_entry *method)
{
    struct text_stream label;
    method_print(text_stream_open(&label), method);
    return strings_keep(strings, text_stream_close(&label));
}
