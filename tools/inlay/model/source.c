#include "model/source.h"

#include <stdlib.h>
#include <string.h>

#include "attributes.h"
#include "base/text.h"

/* 0 if the attribute is absent, or is not a line number. */
static uint32_t line_in(const inlay_table *table, inlay_node node, const char *key)
{
    const char *digits = inlay_node_value(table, node, key);
    if (!digits || digits[strspn(digits, "0123456789")])
        return 0;
    unsigned long long line = strtoull(digits, NULL, 10);
    return line <= UINT32_MAX ? (uint32_t)line : 0;
}

static const char *defining_file(const inlay_table *table, inlay_node node)
{
    for (; node && line_in(table, node, KEY_FIRST_LINE); node = inlay_node_parent(table, node)) {
        const char *file = inlay_node_value(table, node, KEY_FILE);
        if (file)
            return file;
    }
    return NULL;
}

static struct source_place place_of(const char *file, uint32_t line)
{
    return file && file[0] && line ? (struct source_place){file, line} : (struct source_place){0};
}

struct source_place source_of_call(const inlay_table *table, inlay_node call)
{
    const char *file = inlay_node_value(table, call, KEY_CALL_FILE);
    return place_of(file ? file : defining_file(table, inlay_node_parent(table, call)),
                    line_in(table, call, KEY_CALL_LINE));
}

struct source_place source_of_definition(const inlay_table *table, inlay_node node)
{
    return place_of(defining_file(table, node), line_in(table, node, KEY_FIRST_LINE));
}

const char *source_short(struct source_place place)
{
    if (!place.file)
        return NULL;
    /* The program may have been built on Windows. */
    const char *name = place.file + strlen(place.file);
    while (name > place.file && name[-1] != '/' && name[-1] != '\\')
        name--;
    struct text_stream text;
    print_escaped(text_stream_open(&text), name);
    fprintf(text.stream, ":%u", place.line);
    return temporary(text_stream_close(&text));
}

bool is_source_attribute(const char *key)
{
    return strcmp(key, KEY_FILE) == 0 || strcmp(key, KEY_FIRST_LINE) == 0 ||
           strcmp(key, KEY_CALL_FILE) == 0 || strcmp(key, KEY_CALL_LINE) == 0;
}

static bool needs_file(struct source_place place, const char *parent_file)
{
    return place.file && (!parent_file || strcmp(place.file, parent_file) != 0);
}

void source_note_call(struct annotations *annotations, inlay_node call, struct source_place place,
                      const char *parent_file)
{
    if (needs_file(place, parent_file))
        annotations_add(annotations, call, KEY_CALL_FILE, place.file);
    if (place.file)
        annotations_add_number(annotations, call, KEY_CALL_LINE, place.line);
}

void source_note_definition(struct annotations *annotations, inlay_node node, struct source_place place,
                            const char *parent_file)
{
    if (needs_file(place, parent_file))
        annotations_add(annotations, node, KEY_FILE, place.file);
    if (place.file)
        annotations_add_number(annotations, node, KEY_FIRST_LINE, place.line);
}
