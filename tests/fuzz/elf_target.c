#include "fuzz/require.h"
#include "fuzz/targets.h"
#include "search/timing/code_size.h"

void fuzz_elf(const uint8_t *bytes, size_t size)
{
    struct code_size code;
    require(!code_size_of(bytes, size, &code) || code.bytes <= size, "a file has more code than bytes");
}
