#include "format/xml/parallel.h"

#include "base/helper_thread.h"
#include "format/xml/record.h"
#include "table/finish.h"

#define METHOD_OPENING "<Method"

enum { SEARCHED_BYTES = 1 << 20 };

size_t inl_xml_part_count(const struct source *source)
{
    size_t count = inl_useful_threads(source->text.size, source->options);
    return count < MAX_PARTS ? count : MAX_PARTS;
}

static void note_warning(void *warned, const inlay_error *warning)
{
    (void)warning;
    *(bool *)warned = true;
}

/* Moves to the next "<", past the declaration that comes before each method of a shared recording. */
static bool find_next_tag(struct scanner *scanner)
{
    for (;;) {
        scanner->at = memchr(scanner->at, '<', (size_t)(scanner->end - scanner->at));
        if (!scanner->at || !xml_starts_with(scanner, scanner->at, XML_DECLARATION))
            return scanner->at != NULL;
        scanner->at += strlen(XML_DECLARATION);
    }
}

static bool read_next_method(struct xml_reader *reader, const char *limit)
{
    struct scanner *scanner = &reader->scanner;
    struct tag tag;
    return find_next_tag(scanner) && scanner->at < limit &&
           (xml_take_plain_tag(scanner, &tag) || inl_xml_any_tag(scanner, &tag) == INLAY_OK) &&
           tag.element == ELEMENT_METHOD && !tag.is_end && inl_xml_read_method(reader, &tag) == INLAY_OK;
}

/* Returns false if the builder is of no use. */
static bool read_methods(struct part *part, struct xml_reader *reader, const bool *warned)
{
    if (inl_builder_seal_early(part->builder, (size_t)(part->limit - part->start), true, NULL) != INLAY_OK)
        return false;
    reader->scanner.at = part->start;
    while (!atomic_load_explicit(&part->unwanted, memory_order_relaxed)) {
        inlay_node root = inl_builder_node_count(part->builder);
        if (!read_next_method(reader, part->limit) || *warned) {
            if (root < inl_builder_node_count(part->builder))
                inl_builder_drop(part->builder, root);
            break;
        }
        part->stop = reader->scanner.at;
        if (inl_builder_seal_if_due(part->builder, NULL) != INLAY_OK)
            return false;
    }
    return inl_builder_seal(part->builder, NULL) == INLAY_OK;
}

static void *read_part(void *state)
{
    struct part *part = state;
    bool warned = false;
    struct source source = {.text = part->text,
                            .options = &(inlay_options){.warn = note_warning, .user = &warned}};
    struct xml_reader reader;
    inl_xml_reader_start(&reader, &source, part->vectors, part->builder, NULL);
    if (!read_methods(part, &reader, &warned))
        part->stop = part->start;
    inl_xml_reader_stop(&reader);
    return NULL;
}

static bool start_part(struct part *part, struct span text, enum vectors vectors, const char *from,
                       const char *limit)
{
    size_t searched = limit - from < SEARCHED_BYTES ? (size_t)(limit - from) : SEARCHED_BYTES;
    const char *start = memmem(from, searched, METHOD_OPENING, strlen(METHOD_OPENING));
    *part = (struct part){.text = text, .start = start, .limit = limit, .stop = start, .vectors = vectors};
    if (start && inlay_builder_new(&part->builder, NULL) == INLAY_OK &&
        inl_helper_start(&part->thread, read_part, part))
        return true;
    inlay_builder_free(part->builder);
    return false;
}

void inl_xml_parts_start(struct parts *parts, const struct source *source, size_t count, enum vectors vectors)
{
    struct span text = source->text;
    const char *limit = text.data + text.size;
    parts->next = MAX_PARTS;
    for (size_t i = count - 1; i > 0; i--)
        if (start_part(&parts->list[parts->next - 1], text, vectors, text.data + text.size / count * i,
                       limit))
            limit = parts->list[--parts->next].start;
}

static void discard(struct part *part)
{
    atomic_store_explicit(&part->unwanted, true, memory_order_relaxed);
    pthread_join(part->thread, NULL);
    inlay_builder_free(part->builder);
}

static inlay_status adopt(struct part *part, struct xml_reader *reader)
{
    pthread_join(part->thread, NULL);
    if (part->stop == part->start) {
        inlay_builder_free(part->builder);
        return INLAY_OK;
    }
    reader->scanner.at = part->stop;
    reader->has_method_element = true;
    return xml_locate(&reader->scanner, part->start,
                      inl_builder_absorb(reader->builder, part->builder, reader->scanner.error));
}

inlay_status inl_xml_parts_adopt_next(struct parts *parts, struct xml_reader *reader)
{
    while (parts->next < MAX_PARTS && parts->list[parts->next].start <= reader->scanner.at) {
        struct part *part = &parts->list[parts->next++];
        if (part->start == reader->scanner.at)
            return adopt(part, reader);
        discard(part);
    }
    return INLAY_OK;
}

void inl_xml_parts_stop(struct parts *parts)
{
    while (parts->next < MAX_PARTS)
        discard(&parts->list[parts->next++]);
}
