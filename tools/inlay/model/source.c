#include "model/source.h"

#include <string.h>

#include "base/text.h"
#include "model/facts.h"

/* 0 if it is not known. */
static uint32_t line_in(const inlay_table *table, inlay_node node, struct number_fact fact)
{
    uint32_t line = 0;
    fact_number(table, node, fact, &line);
    return line;
}

/* The node that names the file in which this one is defined, or INLAY_NONE. */
static inlay_node holder_of_file(const inlay_table *table, inlay_node node)
{
    for (; node && line_in(table, node, FACT_FIRST_LINE); node = inlay_node_parent(table, node))
        if (fact_is_stated(table, node, FACT_FILE))
            return node;
    return INLAY_NONE;
}

static struct source_place place_of(const char *file, uint32_t line, const char *checksum)
{
    return file && line ? (struct source_place){file, line, checksum} : (struct source_place){0};
}

static struct source_place place_in_file_of(const inlay_table *table, inlay_node node, uint32_t line)
{
    inlay_node holder = holder_of_file(table, node);
    if (holder == INLAY_NONE)
        return (struct source_place){0};
    return place_of(fact_text(table, holder, FACT_FILE), line, fact_text(table, holder, FACT_FILE_CHECKSUM));
}

struct source_place source_of_call(const inlay_table *table, inlay_node call)
{
    const char *file = fact_text(table, call, FACT_CALL_FILE);
    uint32_t line = line_in(table, call, FACT_CALL_LINE);
    return fact_is_stated(table, call, FACT_CALL_FILE)
               ? place_of(file, line, fact_text(table, call, FACT_CALL_FILE_CHECKSUM))
               : place_in_file_of(table, inlay_node_parent(table, call), line);
}

struct source_place source_of_definition(const inlay_table *table, inlay_node node)
{
    return place_in_file_of(table, node, line_in(table, node, FACT_FIRST_LINE));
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

static bool is_same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

struct place_facts {
    struct text_fact file, checksum;
    struct number_fact line;
};

static void note_place(struct annotations *annotations, inlay_node node, struct place_facts facts,
                       struct source_place place, struct source_place parent)
{
    if (!place.file)
        return;
    if (!is_same_text(place.file, parent.file) || !is_same_text(place.checksum, parent.checksum)) {
        fact_set_text(annotations, node, facts.file, place.file);
        if (place.checksum)
            fact_set_text(annotations, node, facts.checksum, place.checksum);
    }
    fact_set_number(annotations, node, facts.line, place.line);
}

void source_note_call(struct annotations *annotations, inlay_node call, struct source_place place,
                      struct source_place parent)
{
    note_place(annotations, call,
               (struct place_facts){FACT_CALL_FILE, FACT_CALL_FILE_CHECKSUM, FACT_CALL_LINE}, place, parent);
}

void source_note_definition(struct annotations *annotations, inlay_node node, struct source_place place,
                            struct source_place parent)
{
    note_place(annotations, node, (struct place_facts){FACT_FILE, FACT_FILE_CHECKSUM, FACT_FIRST_LINE}, place,
               parent);
}
