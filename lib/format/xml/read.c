/*
 * Reading what lies between the records. In a real dump that includes program output, repeated headers, and
 * records that a crash cut off. The records themselves must be well formed, and record.c reads them.
 */
#include "format/xml/read.h"

#include "format/notify.h"
#include "format/xml/parallel.h"
#include "format/xml/record.h"
#include "table/finish.h"

/* Whether "<" at `at` is followed by `name` and no more of a name. */
static bool is_tag(const char *at, const char *end, const char *name)
{
    size_t size = strlen(name);
    if ((size_t)(end - at) <= size || memcmp(at + 1, name, size) != 0)
        return false;
    const char *after = at + 1 + size;
    return after == end || *after == '>' || *after == '/' || xml_is_space(*after);
}

static const char *next_angle(const char *at, const char *end)
{
    const char *found = at < end ? memchr(at, '<', (size_t)(end - at)) : NULL;
    return found ? found : end;
}

const char *inl_xml_find_opening(struct span text)
{
    const char *end = text.data + text.size;
    for (const char *at = next_angle(text.data, end); at < end; at = next_angle(at + 1, end))
        if (is_tag(at, end, "InlineForest") || is_tag(at, end, "Methods") || is_tag(at, end, "Method"))
            return at;
    return NULL;
}

/* ---- Damaged records ---- */

/*
 * After an error, skips the rest of the record that `tag` opened. Returns whether the record was cut off,
 * which means that the file ends or a new write begins with no sign that its writer continued.
 */
static bool skip_damaged_record(struct scanner *scanner, const struct tag *tag)
{
    const char *end = scanner->end;
    char closing[sizeof inl_xml_elements->name + 1];
    bool is_own_record = tag->element && (inl_xml_elements[tag->element].containers & IN_FOREST);
    snprintf(closing, sizeof closing, "/%s",
             inl_xml_elements[is_own_record ? tag->element : ELEMENT_METHOD].name);

    const char *from = scanner->failed_at > tag->start ? scanner->failed_at : tag->start + 1;
    for (const char *at = next_angle(from, end); at < end; at = next_angle(at + 1, end)) {
        scanner->at = at;
        if (is_tag(at, end, "?xml") || is_tag(at, end, "InlineForest"))
            return true;
        if (is_tag(at, end, "Method") || is_tag(at, end, "Methods") || is_tag(at, end, "/Methods") ||
            is_tag(at, end, "/InlineForest") || is_tag(at, end, "Rule"))
            return false;
        if (is_tag(at, end, closing) && at + 1 + strlen(closing) < end) {
            scanner->at = at + 1;
            return false;
        }
    }
    scanner->at = end;
    return true;
}

static inlay_status report_cut(struct xml_reader *reader, const char *start)
{
    struct source *source = reader->scanner.source;
    if (source->must_be_whole && reader->scanner.at == reader->scanner.end)
        return xml_fail(&reader->scanner, start,
                        "the file ends inside this record; is it still being written?");
    inl_warn(source->options, inl_source_place(source, start), "dropping this record, which is cut off");
    return INLAY_OK;
}

/* Decides whether reading goes on after an error in the record that `tag` opened. */
static inlay_status recover(struct xml_reader *reader, const struct tag *tag, inlay_status status)
{
    struct scanner *scanner = &reader->scanner;
    if (status != INLAY_ERROR_FORMAT || scanner->lost)
        return status;
    bool is_stray = !(inl_xml_elements[tag->element].containers & IN_FOREST) || tag->is_end;
    bool is_cut = tag->is_end || tag->is_empty ? false : skip_damaged_record(scanner, tag);
    if (is_cut && !is_stray)
        return report_cut(reader, tag->start);
    const inlay_options *options = scanner->source->options;
    if (!(options->flags & INLAY_LENIENT))
        return status;
    if (options->warn) {
        inl_locate(scanner->error, inl_source_place(scanner->source, scanner->failed_at));
        inl_warn_dropped(scanner->source, "record", scanner->error);
    }
    return INLAY_OK;
}

/* ---- Between records ---- */

/* These tags only occur inside a method, and a program is unlikely to print them by chance. */
static bool belongs_in_method(const struct tag *tag)
{
    if (tag->is_end)
        return tag->element == ELEMENT_METHOD || tag->element == ELEMENT_INLINES;
    return tag->element == ELEMENT_INLINES || tag->element == ELEMENT_INLINE ||
           tag->element == ELEMENT_FAILED_INLINE;
}

/* A complete element is skipped with a warning. Anything else, such as "List<int>", is program output. */
static inlay_status skip_foreign_tag(struct xml_reader *reader, const struct tag *tag)
{
    struct scanner *scanner = &reader->scanner;
    const char *after_tag = scanner->at;
    if (!tag->is_end && !tag->is_empty) {
        if (tag->start < reader->output_until)
            return INLAY_OK;
        inlay_status status = inl_xml_skip(scanner, tag, true);
        if (status == INLAY_ERROR_MEMORY)
            return status;
        if (status != INLAY_OK) {
            /* Scanning the same text again for the next tag would take quadratic time on noisy files. */
            reader->output_until = scanner->lost ? scanner->end : scanner->at;
            scanner->lost = false;
            scanner->at = after_tag;
            return INLAY_OK;
        }
    }
    return inl_xml_warn_skipped(reader, tag->element ? "the misplaced element" : "the unknown element",
                                tag->name);
}

static inlay_status read_item(struct xml_reader *reader, const struct tag *tag)
{
    if (belongs_in_method(tag))
        return xml_fail(&reader->scanner, tag->start, "<%s%.*s> is outside any <Method>",
                        tag->is_end ? "/" : "", QUOTED(tag->name));
    if (!(inl_xml_elements[tag->element].containers & IN_FOREST))
        return skip_foreign_tag(reader, tag);
    if (tag->is_end)
        return INLAY_OK;
    reader->has_rules_element |= tag->element == ELEMENT_RULES;
    reader->has_method_element |= tag->element == ELEMENT_METHOD;
    if (tag->element == ELEMENT_METHOD)
        return inl_xml_read_method(reader, tag);
    if (tag->element == ELEMENT_RULE)
        return inl_xml_read_rule(reader, tag);
    if (tag->element >= FIRST_TEXT_ELEMENT)
        return xml_read_field(reader, &reader->forest, tag);
    return inl_xml_read_attributes(reader, &reader->forest, tag);
}

/* Text that is not a valid tag is program output, unless it starts a record that was cut off or mistyped. */
static inlay_status skip_broken_tag(struct xml_reader *reader, struct tag *tag, inlay_status status)
{
    struct scanner *scanner = &reader->scanner;
    const char *after_name = tag->name.data + tag->name.size;
    bool is_cut_method_tag = (after_name == scanner->end || *after_name == '<') && tag->name.size > 0 &&
                             tag->name.size < strlen("Method") &&
                             memcmp(tag->name.data, "Method", tag->name.size) == 0;
    if (is_cut_method_tag)
        tag->element = ELEMENT_METHOD;
    if (!tag->is_end && (tag->element == ELEMENT_METHOD || tag->element == ELEMENT_RULE))
        return recover(reader, tag, status);
    scanner->at = tag->start + 1;
    return INLAY_OK;
}

/* The cursor is at a "<". */
static inlay_status read_markup(struct xml_reader *reader)
{
    struct scanner *scanner = &reader->scanner;
    bool skipped = false;
    INL_TRY(inl_xml_skip_comment(scanner, &skipped));
    if (skipped)
        return INLAY_OK;
    if (xml_starts_with(scanner, scanner->at, CDATA_OPENING))
        return inl_xml_skip_until(scanner, CDATA_OPENING, CDATA_CLOSING);

    struct tag tag;
    inlay_status status = xml_take_plain_tag(scanner, &tag) ? INLAY_OK : inl_xml_any_tag(scanner, &tag);
    if (status != INLAY_OK)
        return skip_broken_tag(reader, &tag, status);
    status = read_item(reader, &tag);
    return status == INLAY_OK ? status : recover(reader, &tag, status);
}

static inlay_status read_file(struct xml_reader *reader, struct parts *parts)
{
    struct scanner *scanner = &reader->scanner;
    struct span text = scanner->source->text;
    size_t reported = 0;
    INL_TRY(xml_locate(scanner, text.data,
                       inl_builder_seal_early(reader->builder, text.size, false, scanner->error)));
    while ((scanner->at = next_angle(scanner->at, scanner->end)) < scanner->end) {
        const char *start = scanner->at;
        INL_TRY(inl_xml_parts_adopt_next(parts, reader));
        if (scanner->at == start)
            INL_TRY(read_markup(reader));
        INL_TRY(xml_locate(scanner, start, inl_builder_seal_if_due(reader->builder, scanner->error)));
        inl_note_progress(scanner->source, (size_t)(scanner->at - text.data), &reported);
    }
    INL_TRY(xml_locate(scanner, scanner->end, inl_builder_seal(reader->builder, scanner->error)));
    INL_TRY(inl_builder_fill(reader->builder, INLAY_SCRIPT, &reader->forest.entry, 0, 0, scanner->error));
    /* It is still a script of rules when the last of them has been commented out. */
    if (reader->has_rules_element && !reader->has_method_element)
        inl_builder_default_fallback(reader->builder, INLAY_SCRIPT, INLAY_FALLBACK_HOST);
    return INLAY_OK;
}

inlay_status inl_xml_read_in_parts(struct source *source, size_t count, enum vectors vectors,
                                   inlay_builder *builder, inlay_error *error)
{
    struct parts parts;
    struct xml_reader reader;
    inl_xml_parts_start(&parts, source, count, vectors);
    inl_xml_reader_start(&reader, source, vectors, builder, error);
    inlay_status status = read_file(&reader, &parts);
    inl_xml_parts_stop(&parts);
    if (status != INLAY_OK)
        inl_locate(error, inl_source_place(source, reader.scanner.failed_at));
    inl_xml_reader_stop(&reader);
    return status;
}

inlay_status inl_xml_read(struct source *source, inlay_builder *builder, inlay_error *error)
{
    return inl_xml_read_in_parts(source, inl_xml_part_count(source), best_vectors(), builder, error);
}
