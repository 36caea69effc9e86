#include "image_reader.h"

#include <criterion/criterion.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { NODES, ATTRIBUTES, RULES, STRINGS, PATHS, SCRIPT_SECTIONS };
enum {
    HEADER_SIZE = 40,
    ITEM_SIZE = 24,
    NODE_SIZE = 48,
    ATTRIBUTE_SIZE = 12,
    RULE_SIZE = 16,
    PATH_SIZE = 12
};
enum { ANY_OFFSET = 0x02 };

struct bytes {
    const unsigned char *data;
    uint64_t size;
};

struct image {
    bool is_big_endian;
    struct bytes sections[SCRIPT_SECTIONS];
    FILE *out;
};

/* Criterion sends a message for each assertion that passes, which is too slow for every field. */
#define REQUIRE(condition) ((condition) ? (void)0 : fail(#condition))

static void fail(const char *condition)
{
    cr_assert_fail("the image is not as specified: %s", condition);
}

static struct bytes part(struct bytes whole, uint64_t at, uint64_t size)
{
    REQUIRE(at <= whole.size && size <= whole.size - at);
    return (struct bytes){whole.data + at, size};
}

static uint64_t number(const struct image *image, struct bytes record, uint64_t at, unsigned size)
{
    struct bytes field = part(record, at, size);
    uint64_t value = 0;
    for (unsigned i = 0; i < size; i++)
        value = value << 8 | field.data[image->is_big_endian ? i : size - 1 - i];
    return value;
}

static uint32_t u32(const struct image *image, struct bytes record, uint64_t at)
{
    return (uint32_t)number(image, record, at, 4);
}

static const char *string(const struct image *image, struct bytes record, uint64_t at)
{
    return (const char *)part(image->sections[STRINGS], u32(image, record, at), 1).data;
}

static const char *string_or_dash(const struct image *image, struct bytes record, uint64_t at)
{
    return u32(image, record, at) ? string(image, record, at) : "-";
}

static uint64_t checksum(struct bytes bytes)
{
    return XXH3_64bits(bytes.data, bytes.size);
}

static void find_sections(struct image *image, struct bytes file)
{
    REQUIRE(memcmp(part(file, 0, 8).data, "\x89\x49\x4e\x4c\x0d\x0a\x1a\x0a", 8) == 0);
    image->is_big_endian = part(file, 8, 4).data[0] == 1;
    uint32_t version = u32(image, file, 12);
    REQUIRE(u32(image, file, 8) == 0x01020304 && (version == 1 || version == 2));
    uint64_t script_sections = version == 1 ? PATHS : SCRIPT_SECTIONS;
    REQUIRE(number(image, file, 24, 8) == file.size);
    uint64_t count = u32(image, file, 36);
    uint64_t end = HEADER_SIZE + count * ITEM_SIZE;
    REQUIRE(count >= script_sections && number(image, file, 16, 8) == checksum(part(file, 24, end - 24)));

    for (uint64_t i = 0; i < count; i++) {
        struct bytes item = part(file, HEADER_SIZE + i * ITEM_SIZE, ITEM_SIZE);
        uint64_t at = number(image, item, 0, 8);
        struct bytes section = part(file, at, number(image, item, 8, 8));
        REQUIRE(at == (end + 63) / 64 * 64 && number(image, item, 16, 8) == checksum(section));
        if (i < script_sections)
            image->sections[i] = section;
        end = at + section.size;
    }
    REQUIRE(end == file.size);
}

/* An outline leaves out the script's own fallback if it is noinline. */
static void print_fallback(const struct image *image, const char *label, uint64_t fallback, int depth)
{
    static const char *const words[] = {NULL, "noinline", "jit", "inline", "legacy"};
    REQUIRE(fallback < sizeof words / sizeof *words);
    if (fallback > (depth == 0))
        fprintf(image->out, " %s=%s", label, words[fallback]);
}

static void print_fields(const struct image *image, struct bytes node, int depth)
{
    FILE *out = image->out;
    uint32_t place = u32(image, node, 16);
    uint64_t flags = number(image, node, 44, 2);
    if (depth > 0)
        fprintf(out, "\n%*s%s %" PRIx32 ":%" PRIx32, depth - 1, "", string_or_dash(image, node, 20),
                u32(image, node, 8), u32(image, node, 12));
    if (depth > 1)
        fprintf(out, flags & ANY_OFFSET ? " @*" : " @%" PRId32, (int32_t)place);
    if (number(image, node, 0, 8))
        fprintf(out, " id=%" PRIx64, number(image, node, 0, 8));
    if (depth == 1 && place)
        fprintf(out, " variant=%" PRIx32, place);
    if (flags & ~(uint64_t)ANY_OFFSET)
        fprintf(out, " flags=%" PRIx64, flags & ~(uint64_t)ANY_OFFSET);
    if (u32(image, node, 28))
        fprintf(out, " size=%" PRIu32, u32(image, node, 28));
    if (u32(image, node, 24))
        fprintf(out, " (%s)", string(image, node, 24));
    print_fallback(image, "methods", number(image, node, 47, 1), depth);
    print_fallback(image, "calls", number(image, node, 46, 1), depth);
}

static void print_attributes(const struct image *image, uint32_t node)
{
    for (uint64_t at = 0; at < image->sections[ATTRIBUTES].size; at += ATTRIBUTE_SIZE) {
        struct bytes attribute = part(image->sections[ATTRIBUTES], at, ATTRIBUTE_SIZE);
        if (u32(image, attribute, 0) == node)
            fprintf(image->out, " %s=%s", string(image, attribute, 4), string(image, attribute, 8));
    }
}

static struct bytes node_at(const struct image *image, uint64_t node)
{
    return part(image->sections[NODES], node * NODE_SIZE, NODE_SIZE);
}

static void print_tree(const struct image *image, uint32_t node, int depth)
{
    print_fields(image, node_at(image, node), depth);
    print_attributes(image, node);
    for (uint32_t child = u32(image, node_at(image, node), 36), next = 0; child; child = next) {
        next = u32(image, node_at(image, child), 40);
        REQUIRE(child > node && u32(image, node_at(image, child), 32) == node);
        REQUIRE(!next || (depth == 0 ? next > child : next == child + 1));
        print_tree(image, child, depth + 1);
    }
}

static void print_path(const struct image *image, uint64_t rule)
{
    if (!image->sections[PATHS].size)
        return;
    struct bytes path = part(image->sections[PATHS], rule * PATH_SIZE, PATH_SIZE);
    if (u32(image, path, 0) || number(image, path, 4, 8))
        fprintf(image->out, " via %s depth=%" PRIu32 " guard=%" PRIu32, string_or_dash(image, path, 0),
                u32(image, path, 4), u32(image, path, 8));
}

static void print_rules(const struct image *image)
{
    for (uint64_t at = 0; at < image->sections[RULES].size; at += RULE_SIZE) {
        struct bytes rule = part(image->sections[RULES], at, RULE_SIZE);
        uint64_t verdict = number(image, rule, 12, 2);
        REQUIRE(verdict == 1 || verdict == 2);
        fprintf(image->out, "\n%s %s in %s", verdict == 1 ? "inline" : "noinline", string(image, rule, 0),
                string_or_dash(image, rule, 4));
        if (number(image, rule, 14, 2))
            fprintf(image->out, " @%" PRId32, (int32_t)u32(image, rule, 8));
        print_path(image, at / RULE_SIZE);
    }
}

char *image_reader_outline(const void *image, size_t size)
{
    char *text = NULL;
    size_t length = 0;
    struct image parsed = {.out = open_memstream(&text, &length)};
    cr_assert_not_null(parsed.out);
    find_sections(&parsed, (struct bytes){image, size});
    struct bytes strings = parsed.sections[STRINGS];
    REQUIRE(!part(strings, 0, 1).data[0] && !strings.data[strings.size - 1]);
    print_tree(&parsed, 0, 0);
    print_rules(&parsed);
    fclose(parsed.out);
    return text;
}
