#include "hosts/dotnet/symbols/entry_points.h"

#include "hosts/dotnet/symbols/metadata.h"

static const struct cursor damaged = {.failed = true};

/* ---- Numbers ---- */

/* Each one bit at the low end of the first byte announces a further byte. `bits` gets the number's width. */
static uint32_t read_native_number(struct cursor *cursor, unsigned *bits)
{
    uint32_t first = cursor_number_at(*cursor, 0, 1);
    unsigned size = (unsigned)__builtin_ctz(~first) + 1;
    *bits = size < 5 ? 7 * size : 32;
    if (size < 5)
        return cursor_number(cursor, size) >> size;
    if (size > 5)
        *cursor = damaged;
    cursor_take(cursor, 1);
    return cursor_number(cursor, 4);
}

static uint32_t read_unsigned(struct cursor *cursor)
{
    unsigned bits;
    return read_native_number(cursor, &bits);
}

static int64_t read_signed(struct cursor *cursor)
{
    unsigned bits;
    int64_t number = read_native_number(cursor, &bits);
    return number >> (bits - 1) ? number - (INT64_C(1) << bits) : number;
}

/* Both tables start with an index of offsets. The lowest two bits of their header give an offset's size. */
static uint32_t offset_in_index(struct cursor *index, uint32_t header, uint64_t number)
{
    unsigned size = 1U << (header & 3);
    if (size > 4 || (number + 1) * size > index->left) {
        *index = damaged;
        return 0;
    }
    return cursor_number_at(*index, number * size, size);
}

/* The function's index is above one flag, or two if the first says that the method needs fixups. */
static bool add_entry(struct entry_points *entries, struct cursor data, struct entry_point entry)
{
    uint32_t value = read_unsigned(&data), function = value >> (value & 1 ? 2 : 1);
    if (data.failed || !entry.method.token || function >= entries->count ||
        entries->items[function].method.token)
        return false;
    entries->items[function] = entry;
    return true;
}

/* ---- Methods without type arguments ---- */

/* They are in a sparse array by their rows. Each block of it is a binary tree. */
enum { BLOCK_SIZE = 16 };
enum { HAS_LOWER_HALF = 1, HAS_UPPER_HALF = 2 };

/* Reads the tree for `count` rows from index `first` on. */
static bool read_tree(struct entry_points *entries, struct cursor node, uint32_t first, uint32_t count)
{
    if (count == 1)
        return add_entry(entries, node,
                         (struct entry_point){.method.token = token_of(TABLE_METHOD_DEFS, first + 1)});
    struct cursor next = node;
    uint32_t value = read_unsigned(&next), number = value >> 2, half = count / 2;
    if (next.failed)
        return false;
    /* A node without halves has one element and its index in the block, or none and an index too high. */
    if (!(value & (HAS_LOWER_HALF | HAS_UPPER_HALF)))
        return number >= BLOCK_SIZE || read_tree(entries, next, first - first % BLOCK_SIZE + number, 1);
    if (value & HAS_LOWER_HALF && !read_tree(entries, next, first, half))
        return false;
    return !(value & HAS_UPPER_HALF) || read_tree(entries, cursor_from(node, number), first + half, half);
}

bool entry_points_read_plain(struct entry_points *entries, struct cursor section)
{
    uint32_t header = read_unsigned(&section), count = header >> 2;
    for (uint32_t first = 0; first < count; first += BLOCK_SIZE) {
        uint32_t offset = offset_in_index(&section, header, first / BLOCK_SIZE);
        if (!read_tree(entries, cursor_from(section, offset), first, BLOCK_SIZE))
            return false;
    }
    return !section.failed;
}

/* ---- Signatures ---- */

/* The codes of types in ECMA-335, and two that ReadyToRun adds. */
enum {
    TYPE_VOID = 0x01,
    TYPE_STRING = 0x0e,
    TYPE_POINTER = 0x0f,
    TYPE_BYREF = 0x10,
    TYPE_STRUCT = 0x11,
    TYPE_CLASS = 0x12,
    TYPE_CLASS_PARAMETER = 0x13,
    TYPE_ARRAY = 0x14,
    TYPE_INSTANCE = 0x15,
    TYPE_TYPED_REFERENCE = 0x16,
    TYPE_NATIVE_INT = 0x18,
    TYPE_NATIVE_UINT = 0x19,
    TYPE_FUNCTION_POINTER = 0x1b,
    TYPE_OBJECT = 0x1c,
    TYPE_VECTOR = 0x1d,
    TYPE_METHOD_PARAMETER = 0x1e,
    TYPE_CANONICAL = 0x3e,
    TYPE_IN_MODULE = 0x3f
};

/* The flags that start a method's signature. The other flags are for calls, and no entry point has them. */
enum {
    METHOD_HAS_TYPE_ARGUMENTS = 0x04,
    METHOD_IS_REFERENCE = 0x10,
    METHOD_HAS_OWNER = 0x40,
    METHOD_HAS_MODULE = 0x80,
    METHOD_IS_ASYNC_FORM = 0x100,
    METHOD_FLAGS = METHOD_IS_ASYNC_FORM | METHOD_HAS_TYPE_ARGUMENTS | METHOD_IS_REFERENCE | METHOD_HAS_OWNER |
                   METHOD_HAS_MODULE
};

enum { MAX_TYPE_DEPTH = 256 };

static struct module_token read_type(struct cursor *signature, uint32_t module, unsigned depth);

static void skip_types(struct cursor *signature, uint32_t count, unsigned depth)
{
    for (; count && !signature->failed; count--)
        read_type(signature, OWN_MODULE, depth + 1);
}

/* After its rank come a list of sizes and a list of lower bounds. */
static void skip_array_shape(struct cursor *signature)
{
    if (metadata_unsigned(signature) == 0)
        return;
    for (unsigned list = 0; list < 2; list++)
        for (uint32_t left = metadata_unsigned(signature); left && !signature->failed; left--)
            metadata_unsigned(signature);
}

static bool is_built_in(uint32_t code)
{
    return (code >= TYPE_VOID && code <= TYPE_STRING) || code == TYPE_TYPED_REFERENCE ||
           code == TYPE_NATIVE_INT || code == TYPE_NATIVE_UINT || code == TYPE_OBJECT ||
           code == TYPE_CANONICAL;
}

/* Returns the type without its arguments. One that has no token of its own is the core library's. */
static struct module_token read_type(struct cursor *signature, uint32_t module, unsigned depth)
{
    struct module_token type = {.module = CORE_LIBRARY_MODULE};
    uint32_t code = depth < MAX_TYPE_DEPTH ? cursor_number(signature, 1) : 0;
    switch (code) {
    case TYPE_IN_MODULE:
        module = metadata_unsigned(signature);
        return read_type(signature, module, depth + 1);
    case TYPE_STRUCT:
    case TYPE_CLASS:
        return (struct module_token){module, metadata_type_token(signature)};
    case TYPE_INSTANCE:
        type = read_type(signature, module, depth + 1);
        skip_types(signature, metadata_unsigned(signature), depth);
        break;
    case TYPE_POINTER:
    case TYPE_BYREF:
    case TYPE_VECTOR:
        skip_types(signature, 1, depth);
        break;
    case TYPE_ARRAY:
        skip_types(signature, 1, depth);
        skip_array_shape(signature);
        break;
    case TYPE_FUNCTION_POINTER:
        cursor_take(signature, 1); /* the calling convention; the result precedes the arguments */
        skip_types(signature, metadata_unsigned(signature) + 1, depth);
        break;
    case TYPE_CLASS_PARAMETER:
    case TYPE_METHOD_PARAMETER:
        metadata_unsigned(signature);
        break;
    default:
        if (!is_built_in(code))
            *signature = damaged;
    }
    return type;
}

static struct entry_point read_method(struct cursor *signature)
{
    struct entry_point entry = {0};
    uint32_t flags = metadata_unsigned(signature);
    if (flags & ~(uint32_t)METHOD_FLAGS)
        *signature = damaged;
    if (flags & METHOD_HAS_MODULE)
        entry.method.module = metadata_unsigned(signature);
    if (flags & METHOD_HAS_OWNER)
        entry.owner = read_type(signature, entry.method.module, 0);

    /* A definition is in the module of its type, which the signature does not repeat. */
    if (flags & METHOD_HAS_OWNER && !(flags & METHOD_IS_REFERENCE))
        entry.method.module = entry.owner.module;
    enum metadata_table table = flags & METHOD_IS_REFERENCE ? TABLE_MEMBER_REFS : TABLE_METHOD_DEFS;
    entry.method.token = token_of(table, metadata_unsigned(signature));
    if (flags & METHOD_HAS_TYPE_ARGUMENTS)
        skip_types(signature, metadata_unsigned(signature), 0);
    return entry;
}

/* ---- Methods with type arguments ---- */

/* They are in a hash table. Its buckets lie one after another, so they are read as one list. */
bool entry_points_read_generic(struct entry_points *entries, struct cursor section)
{
    struct cursor index = section;
    uint32_t header = cursor_number(&index, 1), bucket_bits = header >> 2;
    if (bucket_bits > 31)
        return false;
    uint32_t start = offset_in_index(&index, header, 0);
    uint32_t end = offset_in_index(&index, header, UINT64_C(1) << bucket_bits);
    struct cursor list = cursor_from(cursor_take(&index, end), start);
    while (list.left) {
        cursor_take(&list, 1); /* a byte of the hash */
        if (!list.left)
            return false;
        int64_t place = list.at - section.at;
        struct cursor data = cursor_from(section, (uint64_t)(place + read_signed(&list)));
        struct entry_point entry = read_method(&data);
        if (!add_entry(entries, data, entry))
            return false;
    }
    return !list.failed;
}
