#include "support/exercise.h"

#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

struct bytes {
    char *data;
    size_t size;
};

static struct bytes written(const inlay_table *table, inlay_format format)
{
    struct bytes bytes = {0};
    FILE *stream = open_memstream(&bytes.data, &bytes.size);
    if (!stream)
        abort();
    inlay_status status = inlay_table_write(table, stream, "written", format, NULL, NULL);
    fclose(stream);
    if (status != INLAY_OK)
        bytes.size = 0;
    return bytes;
}

/* The XML of the table after a trip through `format`; empty if the trip fails. */
static struct bytes after_trip(const inlay_table *table, inlay_format format)
{
    struct bytes stored = written(table, format);
    FILE *stream = stored.size ? fmemopen(stored.data, stored.size, "r") : NULL;
    inlay_table *copy = NULL;
    struct bytes xml = {0};
    if (stream && inlay_table_read(&copy, stream, "stored", NULL, NULL) == INLAY_OK)
        xml = written(copy, INLAY_FORMAT_XML);
    if (stream)
        fclose(stream);
    inlay_table_free(copy);
    free(stored.data);
    return xml;
}

static const char *take_trips(const inlay_table *table)
{
    static const char *const faults[] = {
        [INLAY_FORMAT_XML] = "a trip through XML changed the script",
        [INLAY_FORMAT_YAML] = "a trip through YAML changed the script",
        [INLAY_FORMAT_IMAGE] = "a trip through an image changed the script",
    };
    const char *fault = NULL;
    struct bytes before = written(table, INLAY_FORMAT_XML);
    for (inlay_format format = INLAY_FORMAT_XML; format <= INLAY_FORMAT_IMAGE; format++) {
        struct bytes after = after_trip(table, format);
        if (!after.size || after.size != before.size || memcmp(after.data, before.data, after.size) != 0)
            fault = faults[format];
        free(after.data);
    }
    free(before.data);
    free(written(table, INLAY_FORMAT_JIT_HEX).data);
    return fault;
}

/* Returns how many nodes the walk met. */
static uint32_t ask_below(inlay_engine *engine, const inlay_table *table, inlay_node parent,
                          inlay_context context)
{
    uint32_t met = 1;
    for (inlay_node node = inlay_node_child(table, parent); node; node = inlay_node_next(table, node)) {
        inlay_entry entry = inlay_node_entry(table, node);
        inlay_method unhashed = {entry.method.token, 0, entry.method.id};
        if (parent != INLAY_SCRIPT) {
            inlay_call_needs_hash(context, unhashed, entry.offset);
            met += ask_below(engine, table, node, inlay_find(context, entry.method, entry.offset));
            continue;
        }
        inlay_prefetch(engine, &entry.method, 1, entry.variant);
        inlay_context root = inlay_begin(engine, entry.method, entry.variant);
        inlay_root_needs_hash(root, unhashed, entry.variant);
        met += ask_below(engine, table, node, root);
        inlay_end(root);
    }
    return met;
}

const char *exercise_table(inlay_table *table)
{
    inlay_engine *engine = NULL;
    if (inlay_open_table(&engine, table, NULL, NULL) != INLAY_OK)
        return "no engine would take the table";
    uint32_t met = ask_below(engine, table, INLAY_SCRIPT, (inlay_context){0});
    const char *fault = met == inlay_table_sizes(table).nodes ? take_trips(table) : "the walk missed nodes";
    inlay_close(engine);
    return fault;
}

void reseal_image(char *image, size_t size)
{
    enum { AT_CHECKSUM = 16, AT_FILE_SIZE = 24, AT_SECTION_COUNT = 36, AT_SECTIONS = 40 };
    struct {
        uint64_t offset, size, checksum;
    } section;
    uint32_t count = 0;
    if (size >= AT_SECTIONS)
        memcpy(&count, image + AT_SECTION_COUNT, sizeof count);
    if (count == 0 || count > (size - AT_SECTIONS) / sizeof section)
        return;
    for (char *at = image + AT_SECTIONS; at < image + AT_SECTIONS + count * sizeof section;
         at += sizeof section) {
        memcpy(&section, at, sizeof section);
        if (section.offset <= size && section.size <= size - section.offset)
            section.checksum = XXH3_64bits(image + section.offset, section.size);
        memcpy(at, &section, sizeof section);
    }
    uint64_t checksum =
        XXH3_64bits(image + AT_FILE_SIZE, AT_SECTIONS - AT_FILE_SIZE + count * sizeof section);
    memcpy(image + AT_CHECKSUM, &checksum, sizeof checksum);
}
