/* Reads and patches images as docs/reference/formats/image.md specifies them, with none of the library's own
 * structures. */
#include "scripts.h"
#include "support/exercise.h"
#include "support/random.h"

TestSuite(image, .timeout = 120);

enum { AT_BYTE_ORDER = 8, AT_VERSION = 12, AT_INDEX_VERSION = 32, AT_SECTIONS = 40 };
enum { SECTION_RECORD = 24 };

static uint64_t number_at(const struct buffer *image, uint64_t offset, size_t size)
{
    uint64_t wide = 0;
    uint32_t narrow = 0;
    memcpy(size == sizeof wide ? (void *)&wide : (void *)&narrow, image->data + offset, size);
    return wide | narrow;
}

static uint64_t section_offset(const struct buffer *image, uint64_t section)
{
    return number_at(image, AT_SECTIONS + section * SECTION_RECORD, 8);
}

/* One of each kind of group, with ids, attributes and a rule. */
static struct buffer sample_image(void)
{
    inlay_builder *builder = new_builder();
    inlay_node wide =
        add_entry(builder, INLAY_SCRIPT, (inlay_entry){.method = {1, 2, 3}, .name = "A:Wide()"});
    for (uint32_t i = 1; i <= 61; i++)
        add_entry(builder, wide, (inlay_entry){.method = {i, i, 0}, .offset = i, .reason = "r"});
    inlay_node deep = add_entry(builder, INLAY_SCRIPT, (inlay_entry){.method.token = 4, .variant = 1});
    for (uint32_t i = 0; i < 4; i++) {
        add_entry(builder, deep, (inlay_entry){.method.token = 5, .flags = i % 2 ? INLAY_ANY_OFFSET : 0});
        deep = add_entry(builder, deep, (inlay_entry){.method.token = 6, .offset = i});
        inlay_builder_attribute(builder, wide, i % 2 ? "a" : "b", "value", NULL);
    }
    inlay_builder_rule(builder, &(inlay_rule){.callee = "B", .verdict = INLAY_INLINE}, NULL);
    inlay_table *table = finish_table(builder);
    struct buffer image = image_of(table);
    inlay_table_free(table);
    return image;
}

static struct loaded load_image(const struct buffer *image)
{
    return load_bytes((struct span){image->data, image->size}, 0);
}

Test(image, any_truncation_or_flipped_bit_is_refused)
{
    struct buffer image = sample_image();
    unsigned accepted = 0;
    for (size_t at = 0; at < image.size; at++) {
        struct loaded cut = load_bytes((struct span){image.data, at}, 0);
        image.data[at] = (char)(image.data[at] ^ 1 << at % 8);
        struct loaded flipped = load_image(&image);
        image.data[at] = (char)(image.data[at] ^ 1 << at % 8);
        accepted += cut.table || flipped.table;
        loaded_free(&cut);
        loaded_free(&flipped);
    }
    cr_expect_eq(accepted, 0);
    inl_buffer_free(&image);
}

static void expect_patch_refused(size_t offset, uint32_t value, const char *message)
{
    struct buffer image = sample_image();
    memcpy(image.data + offset, &value, sizeof value);
    struct loaded loaded = load_image(&image);
    cr_expect(!loaded.table && strstr(loaded.error.message, message), "%s", loaded.error.message);
    inl_buffer_free(&image);
}

Test(image, a_foreign_header_is_explained)
{
    expect_patch_refused(AT_BYTE_ORDER, 0x04030201, "another byte order");
    expect_patch_refused(AT_VERSION, 3, "format version 3, and this inlay reads 1 to 2");
    expect_patch_refused(4, 0x0a0a0a0a, "transfer in text mode");
}

Test(image, another_version_of_the_index_is_rebuilt)
{
    struct buffer image = sample_image();
    struct buffer patched = sample_image();
    patched.data[AT_INDEX_VERSION] = 99;
    memset(patched.data + section_offset(&patched, 4), 0xff, 64);
    reseal_image(patched.data, patched.size);

    struct loaded loaded = load_image(&patched);
    cr_assert(loaded.table, "%s", loaded.error.message);
    struct buffer rewritten = image_of(loaded.table);
    cr_expect(rewritten.size == image.size && memcmp(rewritten.data, image.data, image.size) == 0);
    inl_buffer_free(&rewritten);
    loaded_free(&loaded);
    inl_buffer_free(&patched);
    inl_buffer_free(&image);
}

/* The checksum hides the validator, so these images get a new one after the damage. */
Test(image, damage_behind_a_good_checksum_is_refused_or_harmless)
{
    struct buffer original = sample_image();
    struct buffer image = sample_image();
    uint64_t random = 7;
    unsigned refused = 0;
    enum { ROUNDS = 6000 };
    for (int round = 0; round < ROUNDS; round++) {
        memcpy(image.data, original.data, image.size);
        for (uint32_t edits = 1 + random_below(&random, 2); edits > 0; edits--) {
            uint32_t value =
                random_one_in(&random, 2) ? random_below(&random, 40) : (uint32_t)random_next(&random);
            size_t word = AT_SECTIONS / 4 + random_below(&random, (uint32_t)(image.size - AT_SECTIONS) / 4);
            memcpy(image.data + word * 4, &value, sizeof value);
        }
        reseal_image(image.data, image.size);
        struct loaded loaded = load_image(&image);
        refused += !loaded.table;
        const char *fault = loaded.table ? exercise_table(loaded.table) : NULL;
        if (fault)
            cr_assert_fail("round %d: %s", round, fault);
    }
    cr_expect(refused > ROUNDS / 10 && refused < ROUNDS, "%u", refused);
    inl_buffer_free(&image);
    inl_buffer_free(&original);
}
