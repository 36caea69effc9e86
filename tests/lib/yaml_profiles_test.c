/* Profiles in the sidecar: a label in the method, and the text at the end of the file. */
#include "forms.h"

#include <stdlib.h>

#include "format/yaml/profiles.h"
#include "scripts.h"

static void refuse(const char *text, const char *message)
{
    forms_expect_error(text, INLAY_ERROR_FORMAT, message);
}

/* The caller frees the buffer. */
static struct buffer rewritten(const char *text)
{
    inlay_table *table = forms_read(inl_span(text), NULL);
    struct buffer written = forms_write(table, INLAY_FORMAT_YAML, NULL);
    inlay_table_free(table);
    return written;
}

Test(yaml_profiles, are_written_once_each_at_the_end)
{
    struct buffer written =
        rewritten("methods:\n"
                  "- {token: 1, attributes: {profile: a, profile-2: b, profile-4: d, z: z}}\n"
                  "- {token: 2, attributes: {profile: a}, calls: [{token: 3, attributes: {profile: c}}]}\n"
                  "- {token: 4, attributes: {profile: a}}\n"
                  "- {token: 5, attributes: {profile-2: b}}\n");
    cr_expect_str_eq(written.data, "version: 2\n"
                                   "unlisted-methods: jit\n"
                                   "unlisted-calls: jit\n"
                                   "methods:\n"
                                   "- token: 0x00000001\n"
                                   "  profile: 0x90c42c51\n"
                                   "  attributes: {\"profile-4\": \"d\", \"z\": \"z\"}\n"
                                   "- token: 0x00000002\n"
                                   "  profile: 0x6f37a720\n"
                                   "  calls:\n"
                                   "  - {token: 0x00000003, attributes: {\"profile\": \"c\"}}\n"
                                   "- token: 0x00000004\n"
                                   "  profile: 0x6f37a720\n"
                                   "- token: 0x00000005\n"
                                   "  attributes: {\"profile-2\": \"b\"}\n"
                                   "profiles:\n"
                                   "  0x90c42c51:\n"
                                   "  - \"a\"\n"
                                   "  - \"b\"\n"
                                   "  0x6f37a720: \"a\"\n");
    inl_buffer_free(&written);
}

Test(yaml_profiles, may_come_first_be_shared_or_go_unused)
{
    static const char *const layouts[] = {
        "version: 2\nmethods:\n- {token: 1, profile: 16}\n- {token: 2, profile: 0x10}\nprofiles:\n  0x10: "
        "[a, b]\n  7: "
        "c\n",
        "version: 2\nprofiles:\n  7: c\n  16:\n  - a\n  - b\nmethods: [{profile: 16, token: 1}, {profile: "
        "16, token: "
        "2}]\n",
        ("{\"profiles\": {\"16\": [\"a\", \"b\"]}, \"version\": 2,\n"
         " \"methods\": [{\"profile\": 16, \"token\": 1}, {\"profile\": 16, \"token\": 2}]}"),
    };
    for (size_t i = 0; i < sizeof layouts / sizeof *layouts; i++)
        forms_expect(layouts[i], 0,
                     "- 1:0 calls=jit profile=a profile-2=b\n- 2:0 calls=jit profile=a profile-2=b",
                     NO_WARNINGS);
}

Test(yaml_profiles, missing_ones_get_one_warning)
{
#define TWO_METHODS "methods:\n- {token: 1, profile: 1}\n- {token: 2, profile: 2}\n"
    static const char *const emptied[] = {TWO_METHODS, TWO_METHODS "profiles:\n",
                                          TWO_METHODS "profiles:\n  1:\n  2: []\n"};
    for (size_t i = 0; i < sizeof emptied / sizeof *emptied; i++)
        forms_expect(emptied[i], 0, TYPED_OUTLINE "\n- 1:0 calls=jit\n- 2:0 calls=jit",
                     WARNINGS("in:2:23: the profiles of 2 methods, starting with this one, are not under"));
    forms_expect(TWO_METHODS "profiles: {1: a}", 0,
                 TYPED_OUTLINE "\n- 1:0 calls=jit profile=a\n- 2:0 calls=jit",
                 WARNINGS("in:3:23: the profile 0x00000002 is not under 'profiles'"));
}

Test(yaml_profiles, mistakes_are_errors_with_their_place)
{
    refuse("profiles: [a]", "in:1:11: 'profiles' must be a mapping");
    refuse("profiles: {1: a, 0x1: b}", "in:1:18: the profile 0x00000001 is repeated");
    refuse("profiles: {one: a}", "in:1:12: 'profile' must be a whole number");
    refuse("profiles: {1: {a: b}}", "in:1:15: 'profile' takes a single value");
    refuse("profiles: {1: [[a]]}", "in:1:16: 'profile' takes a single value");
    refuse("methods: [{token: 1, calls: [{profile: 1}]}]", "in:1:31: a call has no key 'profile'");
    refuse("methods: [{token: 1, profile: 1, attributes: {profile-2: c}}]\nprofiles: {1: [a, b]}",
           "in:1:31: this method has both a profile and the attribute 'profile-2'");
}

Test(yaml_profiles, lenient_drops_only_the_damaged_methods)
{
    forms_expect("methods:\n"
                 "- {token: 1, profile: 9, ofset: 1}\n"
                 "- {token: 2, profile: 1, attributes: {profile: b}}\n"
                 "- {token: 3, profile: 1}\n"
                 "profiles: {1: a}\n",
                 INLAY_LENIENT, TYPED_OUTLINE "\n- 3:0 calls=jit profile=a",
                 WARNINGS("in:2:26: a method has no key 'ofset'", "in:3:23: this method has both"));
}

static void expect_round_trip(inlay_table *table)
{
    struct buffer yaml = forms_write(table, INLAY_FORMAT_YAML, NULL);
    inlay_table *again = forms_read((struct span){yaml.data, yaml.size}, NULL);
    char *expected = forms_outline(table);
    char *actual = forms_outline(again);
    cr_expect(strcmp(actual, expected) == 0);
    free(actual);
    free(expected);
    inl_buffer_free(&yaml);
    inlay_table_free(again);
}

Test(yaml_profiles, parts_over_the_limit_stay_attributes)
{
    inlay_builder *builder = new_builder();
    inlay_node root = add_entry(builder, INLAY_SCRIPT, (inlay_entry){.method.token = 1});
    struct buffer list = {0};
    inl_buffer_text(&list, "profiles: {1: [");
    for (unsigned part = 1; part <= MAX_PROFILE_PARTS + 1; part++) {
        char key[32];
        snprintf(key, sizeof key, part == 1 ? "profile" : "profile-%u", part);
        cr_assert_eq(inlay_builder_attribute(builder, root, key, key, NULL), INLAY_OK);
        inl_buffer_text(&list, "\n a,");
    }
    inlay_table *table = finish_table(builder);
    expect_round_trip(table);
    inlay_table_free(table);
    inl_buffer_text(&list, "]}");
    forms_expect_error(inl_buffer_string(&list), INLAY_ERROR_LIMIT,
                       "in:66:2: a profile exceeds the limit of 64 parts");
    inl_buffer_free(&list);
}

Test(yaml_profiles, two_with_the_same_hash_stay_apart)
{
    inlay_table *table = forms_read(inl_span("methods:\n- {token: 1, attributes: {profile: p1867}}\n"
                                             "- {token: 2, attributes: {profile: p17640}}\n"),
                                    NULL);
    struct profile_labels labels = {0};
    uint32_t first = 0;
    uint32_t second = 0;
    cr_assert(inl_label_profile(&labels, table, 1, &first) && inl_label_profile(&labels, table, 2, &second));
    cr_expect_eq(second, first + 1);
    inl_profile_labels_free(&labels);
    expect_round_trip(table);
    inlay_table_free(table);
}
