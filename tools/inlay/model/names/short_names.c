#include "model/names/short_names.h"

#include <ctype.h>
#include <string.h>

#include "base/keyed.h"
#include "base/memory.h"
#include "base/text.h"
#include "model/names/names.h"

char *name_plain(const char *name)
{
    size_t stem_size = name_stem_size(name), size = 0, depth = 0;
    char *plain = memory_zeroed(stem_size + 1, 1);
    for (size_t i = 0; i < stem_size; i++) {
        /* Other brackets belong to an array, or to a name that a compiler made up. */
        bool opens_arguments =
            name[i] == '[' && i > 0 && isalnum((unsigned char)name[i - 1]) && !strchr("],", name[i + 1]);
        depth += depth ? name[i] == '[' : opens_arguments;
        if (!depth)
            plain[size++] = name[i];
        else if (name[i] == ']')
            depth--;
    }
    return plain;
}

char *name_of_instantiations(const char *name)
{
    char *plain = name_plain(name);
    if (strlen(plain) < name_stem_size(name))
        return plain;
    free(plain);
    return text_format("%s", name);
}

/* Each gives a part of a name, which the caller frees. */

static char *class_and_method(const char *name)
{
    size_t start = name_namespace_size(name);
    return text_format("%.*s", (int)(inlay_name_split(name).signature - start), name + start);
}

static char *without_signature(const char *name)
{
    return text_format("%.*s", (int)name_stem_size(name), name);
}

/* Labels the names that have no label yet, if that part of the name is theirs alone. */
static void label_by(struct short_name *names, size_t count, char *(*part_of)(const char *name))
{
    struct keyed *parts = memory_zeroed(count, sizeof *parts);
    for (uint32_t i = 0; i < count; i++) {
        char *part = part_of(names[i].name);
        parts[i] = (struct keyed){key_with(key_of_bytes(part, strlen(part)), names[i].group), i};
        free(part);
    }
    keyed_sort(parts, count);
    for (size_t at = 0, length = 0; at < count; at += length) {
        length = keyed_run(parts + at, count - at);
        struct short_name *name = &names[parts[at].index];
        if (length == 1 && !name->label)
            name->label = part_of(name->name);
    }
    free(parts);
}

void short_names_choose(struct short_name *names, size_t count, char *(*shorten)(const char *name))
{
    label_by(names, count, class_and_method);
    label_by(names, count, without_signature);
    if (shorten)
        label_by(names, count, shorten);
    for (size_t i = 0; i < count; i++)
        if (!names[i].label)
            names[i].label = text_format("%s", names[i].name);
}
