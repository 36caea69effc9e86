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

/* The node that names the file in which this one is defined, or INLAY_NONE. */
static inlay_node holder_of_file(const inlay_table *table, inlay_node node)
{
    for (; node && line_in(table, node, KEY_FIRST_LINE); node = inlay_node_parent(table, node))
        if (inlay_node_value(table, node, KEY_FILE))
            return node;
    return INLAY_NONE;
}

static struct source_place place_of(const char *file, uint32_t line, const char *checksum)
{
    return file[0] && line ? (struct source_place){file, line, checksum} : (struct source_place){0};
}

static struct source_place place_in_file_of(const inlay_table *table, inlay_node node, uint32_t line)
{
    inlay_node holder = holder_of_file(table, node);
    if (holder == INLAY_NONE)
        return (struct source_place){0};
    return place_of(inlay_node_value(table, holder, KEY_FILE), line,
                    inlay_node_value(table, holder, KEY_FILE_CHECKSUM));
}

struct source_place source_of_call(const inlay_table *table, inlay_node call)
{
    const char *file = inlay_node_value(table, call, KEY_CALL_FILE);
    uint32_t line = line_in(table, call, KEY_CALL_LINE);
    return file ? place_of(file, line, inlay_node_value(table, call, KEY_CALL_FILE_CHECKSUM))
                : place_in_file_of(table, inlay_node_parent(table, call), line);
}

struct source_place source_of_definition(const inlay_table *table, inlay_node node)
{
    return place_in_file_of(table, node, line_in(table, node, KEY_FIRST_LINE));
}

const char *source_short(struct strings *strings, struct source_place place)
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
    return strings_keep(strings, text_stream_close(&text));
}

bool is_source_attribute(const char *key)
{
    return strcmp(key, KEY_FILE) == 0 || strcmp(key, KEY_FIRST_LINE) == 0 ||
           strcmp(key, KEY_CALL_FILE) == 0 || strcmp(key, KEY_CALL_LINE) == 0 ||
           strcmp(key, KEY_FILE_CHECKSUM) == 0 || strcmp(key, KEY_CALL_FILE_CHECKSUM) == 0;
}

static bool is_same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

struct place_keys {
    const char *file, *checksum, *line;
};

static void note_place(struct annotations *annotations, inlay_node node, struct place_keys keys,
                       struct source_place place, struct source_place parent)
{
    if (!place.file)
        return;
    if (!is_same_text(place.file, parent.file) || !is_same_text(place.checksum, parent.checksum)) {
        annotations_add(annotations, node, keys.file, place.file);
        if (place.checksum)
            annotations_add(annotations, node, keys.checksum, place.checksum);
    }
    annotations_add_number(annotations, node, keys.line, place.line);
}

void source_note_call(struct annotations *annotations, inlay_node call, struct source_place place,
                      struct source_place parent)
{
    note_place(annotations, call, (struct place_keys){KEY_CALL_FILE, KEY_CALL_FILE_CHECKSUM, KEY_CALL_LINE},
               place, parent);
}

void source_note_definition(struct annotations *annotations, inlay_node node, struct source_place place,
                            struct source_place parent)
{
    note_place(annotations, node, (struct place_keys){KEY_FILE, KEY_FILE_CHECKSUM, KEY_FIRST_LINE}, place,
               parent);
}
