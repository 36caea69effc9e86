/* The reader of ReadyToRun images, and with it that of an assembly's metadata. */
#include <string.h>

#include "fuzz/require.h"
#include "fuzz/targets.h"
#include "hosts/dotnet/symbols/assembly.h"
#include "hosts/dotnet/symbols/definitions.h"
#include "hosts/dotnet/symbols/modifiers.h"
#include "hosts/dotnet/symbols/precompiled.h"
#include "inlay.h"

/* Methods start at multiples of this. */
enum { STEP = 16 };

static void check_method(const struct precompiled_code *code, struct cursor file, uint64_t offset)
{
    require(code->size && code->start + code->size <= file.left, "a method is outside its file");
    require(code->part.at == file.at + code->part_start && code->part_start + code->part.left <= file.left,
            "a part of a method is outside its file");
    require(offset >= code->part_start && offset - code->part_start < code->part.left,
            "a part of a method does not hold the place");
    require(!code->name || (strchr(code->name, ':') && strlen(code->name) <= INLAY_MAX_TEXT),
            "a name cannot be stored");
    require(!code->assembly || strlen(code->assembly) < file.left, "an assembly's name is not from the file");
}

static void check_modifiers(const uint8_t *bytes, size_t size)
{
    struct assembly *assembly = assembly_read(bytes, size);
    for (uint32_t row = 1; assembly && row <= assembly->metadata.tables[TABLE_METHOD_DEFS].count + 1; row++) {
        struct declaration it = modifiers_read(&assembly->metadata, token_of(TABLE_METHOD_DEFS, row));
        require(!it.stands_for || definitions_owner(&assembly->metadata, it.stands_for),
                "a state machine stands for no method");
    }
    assembly_free(assembly);
}

void fuzz_precompiled(const uint8_t *bytes, size_t size)
{
    check_modifiers(bytes, size);
    struct precompiled *image = precompiled_read(bytes, size);
    for (uint64_t offset = 0; image && offset < size + STEP; offset += STEP) {
        struct precompiled_code code = precompiled_find(image, offset);
        if (code.kind == PRECOMPILED_METHOD)
            check_method(&code, (struct cursor){.at = bytes, .left = size}, offset);
        else
            require(!code.name && !code.size, "what is no method has a name or a size");
    }
    precompiled_free(image);
}
