#include "format/image.h"

#include <stdlib.h>

#include "base/helper_thread.h"
#include "table/fallbacks.h"
#include "table/index.h"
#include "table/index_layout.h"
#include "table/rules/rule_index.h"
#include "table/sizes.h"
#include "table/validate.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

/* An image states the lowest version that can hold it. The first has no section of paths. */
enum { FIRST_VERSION = 1, PATHS_VERSION = 2 };

enum { BYTE_ORDER_MARK = 0x01020304, SECTION_ALIGNMENT = 64, MAX_SECTIONS = 1024 };

/* As in PNG, the unusual bytes reveal a file that was damaged by a transfer in text mode. */
static const char magic[8] = "\x89INL\r\n\x1a\n";
enum { TELLING_MAGIC = 4 };

struct stored_section {
    uint64_t offset, size, checksum;
};

struct header {
    char magic[sizeof magic];
    uint32_t byte_order, format_version;
    uint64_t checksum; /* of the rest of the header, the list of sections included */
    uint64_t file_size;
    uint32_t index_version, section_count;
};

/* This version's whole header. Another version of the index may have another number of sections. */
struct full_header {
    struct header header;
    struct stored_section sections[SECTION_COUNT];
};

/* How many of a table's sections before `end` an image has. */
static uint32_t stored_before(const struct header *header, enum section end)
{
    return (uint32_t)end - (header->format_version < PATHS_VERSION && end > SECTION_PATHS);
}

/* The table's section that is at this place in the image's list. */
static enum section section_at(const struct header *header, uint32_t place)
{
    return (enum section)(place + (header->format_version < PATHS_VERSION && place >= SECTION_PATHS));
}

static uint64_t header_size(const struct header *header)
{
    return sizeof *header + header->section_count * sizeof(struct stored_section);
}

static uint64_t header_checksum(const struct header *header)
{
    size_t start = offsetof(struct header, file_size);
    return XXH3_64bits((const char *)header + start, (size_t)header_size(header) - start);
}

static uint64_t aligned(uint64_t offset)
{
    return (offset + SECTION_ALIGNMENT - 1) / SECTION_ALIGNMENT * SECTION_ALIGNMENT;
}

static bool put(FILE *stream, const void *bytes, uint64_t size)
{
    return size == 0 || fwrite(bytes, (size_t)size, 1, stream) == 1;
}

static const char padding[SECTION_ALIGNMENT];

/* A section as it is written: the table's own bytes, except for the first `head.size` of them. */
struct written_section {
    struct span head, rest;
};

static struct written_section section_to_write(const inlay_table *table, enum section section,
                                               const struct node *script)
{
    struct span bytes = table->sections[section];
    if (section != SECTION_NODES)
        return (struct written_section){.rest = bytes};
    return (struct written_section){{(const char *)script, sizeof *script},
                                    {bytes.data + sizeof *script, bytes.size - sizeof *script}};
}

static uint64_t written_checksum(struct written_section section)
{
    XXH3_state_t state;
    XXH3_64bits_reset(&state);
    if (section.head.size)
        XXH3_64bits_update(&state, section.head.data, section.head.size);
    if (section.rest.size)
        XXH3_64bits_update(&state, section.rest.data, section.rest.size);
    return XXH3_64bits_digest(&state);
}

bool inl_image_write(const inlay_table *table, FILE *stream)
{
    /* The file states both fallbacks, even if the table does not. */
    struct node script = table_nodes(table)[INLAY_SCRIPT];
    struct fallbacks fallbacks = inl_fallbacks(table);
    script.unlisted_methods = (uint8_t)fallbacks.methods;
    script.unlisted_calls = (uint8_t)fallbacks.calls;

    struct full_header full = {
        .header = {.byte_order = BYTE_ORDER_MARK,
                   .format_version = table_has_paths(table) ? PATHS_VERSION : FIRST_VERSION,
                   .index_version = INDEX_VERSION}};
    full.header.section_count = stored_before(&full.header, SECTION_COUNT);
    full.header.file_size = header_size(&full.header);
    memcpy(full.header.magic, magic, sizeof magic);
    for (uint32_t place = 0; place < full.header.section_count; place++) {
        enum section section = section_at(&full.header, place);
        struct span bytes = table->sections[section];
        full.sections[place] =
            (struct stored_section){aligned(full.header.file_size), bytes.size,
                                    written_checksum(section_to_write(table, section, &script))};
        full.header.file_size = full.sections[place].offset + bytes.size;
    }
    full.header.checksum = header_checksum(&full.header);

    uint64_t at = header_size(&full.header);
    bool written = put(stream, &full, at);
    for (uint32_t place = 0; written && place < full.header.section_count; place++) {
        struct stored_section stored = full.sections[place];
        struct written_section bytes = section_to_write(table, section_at(&full.header, place), &script);
        written = put(stream, padding, stored.offset - at) && put(stream, bytes.head.data, bytes.head.size) &&
                  put(stream, bytes.rest.data, bytes.rest.size);
        at = stored.offset + stored.size;
    }
    return written;
}

bool inl_is_image(struct span bytes)
{
    return bytes.size >= TELLING_MAGIC && memcmp(bytes.data, magic, TELLING_MAGIC) == 0;
}

static inlay_status refuse(const char *damage, inlay_error *error)
{
    return inl_fail(error, INLAY_ERROR_FORMAT, "the image is damaged: %s", damage);
}

static inlay_status check_header(const struct contents *image, inlay_error *error)
{
    const struct header *header = (const void *)image->data;
    if (image->size < sizeof *header)
        return refuse("it is truncated", error);
    if (memcmp(header->magic, magic, sizeof magic) != 0)
        return refuse("its magic number is wrong, as after a transfer in text mode", error);
    if (header->byte_order != BYTE_ORDER_MARK)
        return inl_fail(error, INLAY_ERROR_FORMAT,
                        "the image has another byte order: convert it to XML on the machine that wrote it");
    if (header->format_version < FIRST_VERSION || header->format_version > PATHS_VERSION)
        return inl_fail(error, INLAY_ERROR_FORMAT,
                        "the image has format version %u, and this inlay reads %d to %d",
                        header->format_version, FIRST_VERSION, PATHS_VERSION);
    if (header->section_count < stored_before(header, FIRST_INDEX_SECTION) ||
        header->section_count > MAX_SECTIONS)
        return refuse("its number of sections is impossible", error);
    if (image->size < header_size(header))
        return refuse("it is truncated", error);
    if (header->checksum != header_checksum(header))
        return refuse("the checksum of its header is wrong", error);
    if (header->file_size != image->size)
        return refuse(image->size < header->file_size ? "it is truncated" : "bytes follow its end", error);
    return INLAY_OK;
}

/* Accounts for every byte after the header, and points the table at the sections that it can use. */
static inlay_status find_sections(inlay_table *table, uint32_t usable, inlay_error *error)
{
    const struct header *header = (const void *)table->image.data;
    const struct stored_section *stored = (const void *)(header + 1);
    uint64_t at = header_size(header);
    for (uint32_t section = 0; section < header->section_count; section++, stored++) {
        if (stored->offset != aligned(at) || stored->offset > header->file_size ||
            stored->size > header->file_size - stored->offset || stored->size > MAX_TABLE_BYTES ||
            memcmp(table->image.data + at, padding, (size_t)(stored->offset - at)) != 0)
            return refuse("a section is out of place", error);
        if (section < usable)
            table->sections[section_at(header, section)] =
                (struct span){table->image.data + stored->offset, (size_t)stored->size};
        at = stored->offset + stored->size;
    }
    return at == header->file_size ? INLAY_OK : refuse("bytes follow its last section", error);
}

struct summing {
    const struct header *header;
    bool wrong;
};

static void *sum_sections(void *state)
{
    struct summing *summing = state;
    const struct header *header = summing->header;
    const struct stored_section *stored = (const void *)(header + 1);
    for (uint32_t left = header->section_count; left > 0; left--, stored++)
        summing->wrong |=
            XXH3_64bits((const char *)header + stored->offset, (size_t)stored->size) != stored->checksum;
    return NULL;
}

/*
 * The validator is safe on any bytes, so it can run while the checksums are verified. If both fail, the
 * checksum error is the one reported.
 */
static const char *find_damage(const inlay_table *table, bool with_index, const inlay_options *options)
{
    struct summing summing = {.header = (const void *)table->image.data};
    pthread_t helper;
    bool helped = inl_useful_threads(table->image.size, options) > 1 &&
                  inl_helper_start(&helper, sum_sections, &summing);
    if (!helped)
        sum_sections(&summing);
    const char *damage = inl_validate_script(table);
    if (!damage && with_index)
        damage = inl_validate_index(table);
    if (helped)
        pthread_join(helper, NULL);
    return summing.wrong ? "the checksum of a section is wrong" : damage;
}

static inlay_status use_image(inlay_table *table, const inlay_options *options, inlay_error *error)
{
    INL_TRY(check_header(&table->image, error));
    const struct header *header = (const void *)table->image.data;
    bool index_fits = header->index_version == INDEX_VERSION &&
                      header->section_count == stored_before(header, SECTION_COUNT);
    INL_TRY(
        find_sections(table, stored_before(header, index_fits ? SECTION_COUNT : FIRST_INDEX_SECTION), error));

    const char *damage = find_damage(table, index_fits, options);
    if (damage)
        return refuse(damage, error);
    if (index_fits)
        inl_table_survey(table);
    else
        INL_TRY(inl_index_build(table, true, error));
    return inl_rule_index_build(table, error);
}

/* Borrowed bytes may be gone after the call, and need not be aligned. */
static bool take_over(inlay_table *table, struct contents *contents)
{
    if (contents->owner != CONTENTS_BORROWED) {
        table->image = *contents;
        *contents = (struct contents){0};
        return true;
    }
    char *copy = malloc(contents->size);
    if (copy)
        table->image = (struct contents){memcpy(copy, contents->data, contents->size), contents->size,
                                         CONTENTS_ALLOCATED};
    return copy != NULL;
}

inlay_status inl_image_open(inlay_table **table, struct contents *contents, const char *name,
                            const inlay_options *options, inlay_error *error)
{
    *table = calloc(1, sizeof **table);
    inlay_status status =
        *table && take_over(*table, contents) ? use_image(*table, options, error) : inl_fail_memory(error);
    if (status != INLAY_OK) {
        inl_locate(error, (struct place){.file = name});
        inlay_table_free(*table);
        *table = NULL;
    }
    return status;
}
