/* libFuzzer's entry point. FUZZ_READER chooses the target, as tools/dev fuzz names them. */
#include <stdlib.h>

#include "fuzz/targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const char *reader = getenv("FUZZ_READER");
    fuzz_reader(reader ? reader : "xml", bytes, size);
    return 0;
}
