/* The reader of ReadyToRun images, and with it that of an assembly's metadata. */
#include <string.h>

#include "fuzz/require.h"
#include "fuzz/targets.h"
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

void fuzz_precompiled(const uint8_t *bytes, size_t size)
{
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
