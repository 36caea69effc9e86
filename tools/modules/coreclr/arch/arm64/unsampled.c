/* Only a sampled process reaches these, and the command does not sample on this processor. */
#include "coreclr/arch/arch.h"

#include <stdlib.h>

void arch_finish_call(void)
{
    abort();
}

struct prolog arch_read_prolog(const uint8_t *code, uint32_t size)
{
    (void)code;
    (void)size;
    return (struct prolog){0};
}
