#include "format/yaml/profiles.h"

#include "base/number.h"
#include "format/lines.h"
#include "format/notify.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { PART_KEY_SIZE = sizeof INLAY_KEY_PROFILE "-4294967295" };

/* Parts are counted from 0 here, and from 1 in their keys. */
static const char *part_key(uint32_t part, char key[PART_KEY_SIZE])
{
    if (part == 0)
        return INLAY_KEY_PROFILE;
    snprintf(key, PART_KEY_SIZE, INLAY_KEY_PROFILE "-%u", part + 1);
    return key;
}

/* ---- Writing ------------------------------------------------------------------------------------- */

void inl_profile_of(const inlay_table *table, inlay_node root, struct profile *profile)
{
    char key[PART_KEY_SIZE];
    for (profile->part_count = 0; profile->part_count < MAX_PROFILE_PARTS; profile->part_count++) {
        const char *part = inlay_node_value(table, root, part_key(profile->part_count, key));
        if (!part)
            return;
        profile->parts[profile->part_count] = part;
    }
}

bool inl_is_profile_part(const char *key, uint32_t part_count)
{
    struct span rest = inl_span(key);
    if (!part_count || !inl_take(&rest, INLAY_KEY_PROFILE))
        return false;
    uint32_t number = 1;
    if (inl_take(&rest, "-") && !inl_parse_u32(rest, 10, &number))
        return false;
    char spelling[PART_KEY_SIZE];
    return number >= 1 && number <= part_count && strcmp(key, part_key(number - 1, spelling)) == 0;
}

static bool has_profile(const inlay_table *table, inlay_node root, const struct profile *expected)
{
    struct profile actual;
    inl_profile_of(table, root, &actual);
    bool is_same = actual.part_count == expected->part_count;
    for (uint32_t i = 0; is_same && i < actual.part_count; i++)
        is_same = strcmp(actual.parts[i], expected->parts[i]) == 0;
    return is_same;
}

/*
 * A label is a hash of the text. With serial numbers, a method pasted from another sidecar would silently get
 * some other method's profile.
 */
bool inl_label_profile(struct profile_labels *labels, const inlay_table *table, inlay_node root,
                       uint32_t *label)
{
    struct profile profile;
    inl_profile_of(table, root, &profile);
    uint64_t hash = 0;
    for (uint32_t i = 0; i < profile.part_count; i++)
        hash = XXH3_64bits_withSeed(profile.parts[i], strlen(profile.parts[i]), hash + 1);

    *label = (uint32_t)hash;
    for (inlay_node owner; (owner = inl_map_get(&labels->roots, *label)); ++*label) {
        if (has_profile(table, owner, &profile))
            return true;
    }
    struct labelled_profile added = {*label, root};
    return inl_map_add(&labels->roots, *label, root) &&
           inl_buffer_append(&labels->profiles, &added, sizeof added);
}

void inl_profile_labels_free(struct profile_labels *labels)
{
    inl_buffer_free(&labels->profiles);
    inl_map_free(&labels->roots);
}

/* ---- Reading ------------------------------------------------------------------------------------- */

static uint32_t part_count_at(const struct profile_links *links, uint32_t start)
{
    return BUFFER_ITEMS(links->parts, text_id)[start - 1];
}

static inlay_status read_part(struct yaml_input *input, struct profile_links *links, uint32_t start)
{
    if (part_count_at(links, start) == MAX_PROFILE_PARTS)
        return inl_fail_at(input->error, INLAY_ERROR_LIMIT, inl_yaml_place(input),
                           "a profile exceeds the limit of %d parts", MAX_PROFILE_PARTS);
    text_id part = 0;
    INL_TRY(inl_yaml_text(input, &part));
    if (!inl_buffer_append(&links->parts, &part, sizeof part))
        return inl_fail_memory(input->error);
    BUFFER_ITEMS(links->parts, text_id)[start - 1]++;
    return INLAY_OK;
}

static inlay_status read_parts(struct yaml_input *input, struct profile_links *links, uint32_t start)
{
    if (inl_yaml_is_null(input))
        return INLAY_OK;
    if (input->event.type != YAML_SEQUENCE_START_EVENT)
        return read_part(input, links, start);
    for (;;) {
        INL_TRY(inl_yaml_next(input));
        if (input->event.type == YAML_SEQUENCE_END_EVENT)
            return INLAY_OK;
        INL_TRY(read_part(input, links, start));
    }
}

static inlay_status read_profile(struct yaml_input *input, struct profile_links *links)
{
    uint32_t label = 0;
    INL_TRY(inl_yaml_u32(input, &label));
    if (inl_map_get(&links->starts, label))
        return inl_yaml_fail(input, "the profile 0x%08x is repeated", label);
    uint32_t start = BUFFER_LENGTH(links->parts, text_id) + 1;
    if (!inl_buffer_append_zeros(&links->parts, sizeof(text_id)) ||
        !inl_map_add(&links->starts, label, start))
        return inl_fail_memory(input->error);
    INL_TRY(inl_yaml_next(input));
    return read_parts(input, links, start);
}

inlay_status inl_read_profiles(struct yaml_input *input, struct profile_links *links)
{
    if (inl_yaml_is_null(input))
        return INLAY_OK;
    if (input->event.type != YAML_MAPPING_START_EVENT)
        return inl_yaml_fail(input, "'profiles' must be a mapping, such as {1: \"text\"}");
    input->key = "profile";
    for (;;) {
        INL_TRY(inl_yaml_next(input));
        if (input->event.type == YAML_MAPPING_END_EVENT)
            return INLAY_OK;
        INL_TRY(read_profile(input, links));
    }
}

static inlay_status attach_parts(struct yaml_input *input, const struct profile_links *links, inlay_node root,
                                 uint32_t start)
{
    for (uint32_t i = 0; i < part_count_at(links, start); i++) {
        char spelling[PART_KEY_SIZE];
        const char *key_text = part_key(i, spelling);
        text_id key = 0;
        text_id other = 0;
        INL_TRY(inl_builder_intern(input->builder, inl_span(key_text), &key, input->error));
        if (inl_builder_attached(input->builder, root, key, &other))
            return inl_fail(input->error, INLAY_ERROR_FORMAT,
                            "this method has both a profile and the attribute '%s'; delete one", key_text);
        INL_TRY(inl_builder_attach(input->builder, root, key, BUFFER_ITEMS(links->parts, text_id)[start + i],
                                   input->error));
    }
    return INLAY_OK;
}

static inlay_status link_profile(struct yaml_input *input, const struct profile_links *links,
                                 const struct profile_reference *reference, uint32_t start)
{
    inlay_status status =
        inl_yaml_located(input, attach_parts(input, links, reference->root, start), reference->place);
    if (status != INLAY_ERROR_FORMAT || !(input->source->options->flags & INLAY_LENIENT))
        return status;
    inl_warn_dropped(input->source, "method", input->error);
    inl_builder_drop(input->builder, reference->root);
    return INLAY_OK;
}

static void warn_of_missing(const struct yaml_input *input, const struct profile_reference *first,
                            uint32_t count)
{
    if (count == 1)
        inl_warn(input->source->options, first->place,
                 "the profile 0x%08x is not under 'profiles', so this method has none", first->label);
    else
        inl_warn(input->source->options, first->place,
                 "the profiles of %u methods, starting with this one, are not under 'profiles', so those "
                 "methods have none",
                 count);
}

inlay_status inl_link_profiles(struct yaml_input *input, const struct profile_links *links)
{
    const struct profile_reference *references = BUFFER_ITEMS(links->references, struct profile_reference);
    const struct profile_reference *first_missing = NULL;
    uint32_t missing = 0;
    for (uint32_t i = 0; i < BUFFER_LENGTH(links->references, struct profile_reference); i++) {
        uint32_t start = inl_map_get(&links->starts, references[i].label);
        if (start && part_count_at(links, start))
            INL_TRY(link_profile(input, links, &references[i], start));
        else if (missing++ == 0)
            first_missing = &references[i];
    }
    if (first_missing)
        warn_of_missing(input, first_missing, missing);
    return INLAY_OK;
}

void inl_profile_links_free(struct profile_links *links)
{
    inl_buffer_free(&links->references);
    inl_buffer_free(&links->parts);
    inl_map_free(&links->starts);
}
