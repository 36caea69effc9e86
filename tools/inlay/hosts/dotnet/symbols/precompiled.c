#include "hosts/dotnet/symbols/precompiled.h"

#include <string.h>

#include "base/memory.h"
#include "hosts/dotnet/symbols/version_bubble.h"

/* The machine is x64's number, with bits flipped that stand for Linux. */
enum { READY_TO_RUN_MAGIC = 0x525452 /* "RTR" */, MACHINE_LINUX_X64 = 0x8664 ^ 0x7b79 };

/* The major versions of the format. A new one may change anything. */
enum { FORMAT_OF_DOTNET_8 = 9, FORMAT_OF_DOTNET_9 = 10, FORMAT_OF_DOTNET_10 = 16, FORMAT_OF_DOTNET_11 = 26 };

/* The sizes of the structures, each followed by the offsets of its fields. */
enum { HEADER_SIZE = 16, HEADER_VERSION = 4, HEADER_SECTION_COUNT = 12 };
enum { SECTION_SIZE = 12, SECTION_PLACE = 4 };
enum { FUNCTION_SIZE = 12, FUNCTION_START = 0, FUNCTION_END = 4 };
enum { SPLIT_SIZE = 8, SPLIT_COLD_FUNCTION = 0, SPLIT_HOT_FUNCTION = 4 };

enum section {
    SECTION_FUNCTIONS = 102,
    SECTION_PLAIN_METHODS = 103,
    SECTION_THUNKS = 106,
    SECTION_GENERIC_METHODS = 109,
    SECTION_MANIFEST = 112,
    SECTION_PARTS_OF_COMPOSITE = 115,
    SECTION_OWNING_COMPOSITE = 116,
    SECTION_VERSION_IDS = 118,
    SECTION_SPLITS = 120
};

struct precompiled {
    struct assembly *assembly;
    struct version_bubble bubble;
    /* In the order of their addresses: each method's body and then its funclets, and all cold code last. */
    struct cursor functions;
    struct cursor splits; /* for each method with cold code, its first cold function and its body */
    uint32_t hot_count;   /* of functions */
    uint32_t thunks_start, thunks_size;
    struct entry_points entries;
    struct method_identity *identities; /* of the entries, filled in when first asked for */
    struct strings strings;
};

/* ---- Opening ---- */

static bool has_known_format(const struct assembly *assembly)
{
    struct cursor header = assembly->native_header;
    uint32_t version = cursor_number_at(header, HEADER_VERSION, 2);
    return assembly->headers.machine == MACHINE_LINUX_X64 &&
           cursor_number_at(header, 0, 4) == READY_TO_RUN_MAGIC &&
           (version == FORMAT_OF_DOTNET_8 || version == FORMAT_OF_DOTNET_9 ||
            version == FORMAT_OF_DOTNET_10 || version == FORMAT_OF_DOTNET_11);
}

/* A section's address and size. The cursor is empty if there is no such section. */
static struct cursor place_of_section(const struct assembly *assembly, enum section type)
{
    struct cursor sections = cursor_from(assembly->native_header, HEADER_SIZE);
    uint32_t left = cursor_number_at(assembly->native_header, HEADER_SECTION_COUNT, 4);
    for (; left && sections.left; left--) {
        struct cursor section = cursor_take(&sections, SECTION_SIZE);
        if (cursor_number_at(section, 0, 4) == type)
            return cursor_from(section, SECTION_PLACE);
    }
    return (struct cursor){0};
}

static struct cursor section_bytes(const struct assembly *assembly, enum section type)
{
    return assembly_follow(assembly, place_of_section(assembly, type));
}

/* The format's description gives flag 2 for this, but ordinary images set that flag too. */
static bool is_composite(const struct assembly *assembly)
{
    return place_of_section(assembly, SECTION_PARTS_OF_COMPOSITE).left ||
           place_of_section(assembly, SECTION_OWNING_COMPOSITE).left;
}

static void read_manifest(struct precompiled *image)
{
    image->bubble.image = image->assembly;
    image->bubble.version_ids = section_bytes(image->assembly, SECTION_VERSION_IDS);
    if (!metadata_read_assembly(&image->bubble.manifest, section_bytes(image->assembly, SECTION_MANIFEST)))
        image->bubble.manifest = (struct metadata){0};
}

static bool read_index(struct precompiled *image)
{
    const struct assembly *assembly = image->assembly;
    struct cursor thunks = place_of_section(assembly, SECTION_THUNKS);
    image->thunks_start = cursor_number(&thunks, 4);
    image->thunks_size = cursor_number(&thunks, 4);

    image->functions = section_bytes(assembly, SECTION_FUNCTIONS);
    image->splits = section_bytes(assembly, SECTION_SPLITS);
    uint32_t count = (uint32_t)(image->functions.left / FUNCTION_SIZE);
    image->hot_count = image->splits.left ? cursor_number_at(image->splits, SPLIT_COLD_FUNCTION, 4) : count;
    if (image->hot_count > count)
        return false;

    image->entries.count = image->hot_count;
    image->entries.items = memory_zeroed(image->hot_count, sizeof *image->entries.items);
    image->identities = memory_zeroed(image->hot_count, sizeof *image->identities);
    return entry_points_read_plain(&image->entries, section_bytes(assembly, SECTION_PLAIN_METHODS)) &&
           entry_points_read_generic(&image->entries, section_bytes(assembly, SECTION_GENERIC_METHODS));
}

/* Takes over the assembly, which may be NULL. */
static struct precompiled *image_of(struct assembly *assembly)
{
    struct precompiled *image = memory_zeroed(1, sizeof *image);
    image->assembly = assembly;
    if (!assembly || !has_known_format(assembly) || is_composite(assembly) || !read_index(image)) {
        precompiled_free(image);
        return NULL;
    }
    read_manifest(image);
    return image;
}

struct precompiled *precompiled_open(const char *path)
{
    struct precompiled *image = image_of(assembly_open(path));
    if (!image)
        return NULL;
    const char *slash = strrchr(path, '/');
    image->bubble.folder = slash ? strings_format(&image->strings, "%.*s", (int)(slash - path), path) : ".";
    return image;
}

struct precompiled *precompiled_read(const uint8_t *bytes, size_t size)
{
    return image_of(assembly_read(bytes, size));
}

void precompiled_free(struct precompiled *image)
{
    if (!image)
        return;
    version_bubble_close(&image->bubble);
    assembly_free(image->assembly);
    strings_free(&image->strings);
    free(image->entries.items);
    free(image->identities);
    free(image);
}

/* ---- Finding ---- */

static const uint32_t no_function = UINT32_MAX;

/* In records that are sorted by their first field, the index of the last with at most this value. */
static uint32_t search_records(struct cursor records, unsigned size, uint32_t value)
{
    uint32_t low = 0, high = (uint32_t)(records.left / size);
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (cursor_number_at(records, (uint64_t)middle * size, 4) <= value)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? low - 1 : no_function;
}

static uint32_t function_start(const struct precompiled *image, uint32_t function)
{
    return cursor_number_at(image->functions, (uint64_t)function * FUNCTION_SIZE + FUNCTION_START, 4);
}

static uint32_t function_end(const struct precompiled *image, uint32_t function)
{
    return cursor_number_at(image->functions, (uint64_t)function * FUNCTION_SIZE + FUNCTION_END, 4);
}

static bool is_body(const struct precompiled *image, uint32_t function)
{
    return function < image->hot_count && image->entries.items[function].method.token;
}

/* No method starts at a funclet, and it follows the rest of its method without a gap. */
static bool is_funclet(const struct precompiled *image, uint32_t function)
{
    return function > 0 && function < image->hot_count && !is_body(image, function) &&
           function_start(image, function) == function_end(image, function - 1);
}

static uint32_t body_of(const struct precompiled *image, uint32_t function)
{
    if (function >= image->hot_count) {
        uint64_t split = search_records(image->splits, SPLIT_SIZE, function);
        if (split == no_function)
            return no_function;
        function = cursor_number_at(image->splits, split * SPLIT_SIZE + SPLIT_HOT_FUNCTION, 4);
    }
    while (is_funclet(image, function))
        function--;
    return is_body(image, function) ? function : no_function;
}

static struct cursor code_between(const struct precompiled *image, uint32_t first, uint32_t last)
{
    uint32_t start = function_start(image, first), end = function_end(image, last);
    return start < end ? assembly_bytes(image->assembly, start, end - start)
                       : (struct cursor){.failed = true};
}

static struct cursor method_code(const struct precompiled *image, uint32_t body)
{
    uint32_t last = body;
    while (is_funclet(image, last + 1))
        last++;
    return code_between(image, body, last);
}

static struct method_identity identify(struct precompiled *image, uint32_t body)
{
    struct method_identity *identity = &image->identities[body];
    if (!identity->name && !identity->token)
        *identity = version_bubble_identify(&image->strings, &image->bubble, &image->entries.items[body]);
    return *identity;
}

static struct precompiled_code describe_function(struct precompiled *image, uint32_t function,
                                                 uint64_t offset)
{
    uint32_t body = body_of(image, function);
    if (body == no_function)
        return (struct precompiled_code){0};
    struct cursor whole = method_code(image, body), part = code_between(image, function, function);
    if (whole.failed || part.failed)
        return (struct precompiled_code){0};
    const uint8_t *file = image->assembly->file.at;
    uint64_t part_start = (uint64_t)(part.at - file);
    if (offset < part_start || offset - part_start >= part.left)
        return (struct precompiled_code){0};

    struct method_identity identity = identify(image, body);
    return (struct precompiled_code){
        .kind = PRECOMPILED_METHOD,
        .name = identity.name,
        .assembly = identity.assembly,
        .token = identity.token,
        .start = (uint64_t)(whole.at - file),
        .size = (uint32_t)whole.left,
        .part_start = part_start,
        .part = part,
        .is_funclet = is_funclet(image, function),
        .is_cold = function >= image->hot_count,
    };
}

struct precompiled_code precompiled_find(struct precompiled *image, uint64_t offset)
{
    uint32_t address;
    if (!image || !pe_find_in_image(&image->assembly->headers, offset, &address))
        return (struct precompiled_code){0};
    uint32_t function = search_records(image->functions, FUNCTION_SIZE, address);
    if (function != no_function && address < function_end(image, function))
        return describe_function(image, function, offset);
    bool is_thunk = address >= image->thunks_start && address - image->thunks_start < image->thunks_size;
    return (struct precompiled_code){.kind = is_thunk ? PRECOMPILED_THUNK : PRECOMPILED_UNKNOWN};
}
