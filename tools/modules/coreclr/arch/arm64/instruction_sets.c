#include "coreclr/arch/arch.h"

#include <stdio.h>
#include <sys/auxv.h>

/*
 * The names are those of /proc/cpuinfo, and the bits those of the kernel's asm/hwcap.h. A recording is
 * compared by the names, so a set that is added here would look missing from every older recording.
 */
static const struct {
    const char *name;
    unsigned long word;
    unsigned bit;
} sets[] = {
    {"aes", AT_HWCAP, 3},       {"sha1", AT_HWCAP, 5},     {"sha2", AT_HWCAP, 6},
    {"crc32", AT_HWCAP, 7},     {"atomics", AT_HWCAP, 8},  {"asimdhp", AT_HWCAP, 10},
    {"asimdrdm", AT_HWCAP, 12}, {"lrcpc", AT_HWCAP, 15},   {"sha3", AT_HWCAP, 17},
    {"sm4", AT_HWCAP, 19},      {"asimddp", AT_HWCAP, 20}, {"sve", AT_HWCAP, 22},
    {"ilrcpc", AT_HWCAP, 26},   {"sve2", AT_HWCAP2, 1},    {"sveaes", AT_HWCAP2, 2},
    {"svesha3", AT_HWCAP2, 5},  {"svesm4", AT_HWCAP2, 6},  {"cssc", AT_HWCAP2, 34},
};

void arch_describe_processor(char text[PROCESSOR_TEXT_SIZE])
{
    size_t size = (size_t)snprintf(text, PROCESSOR_TEXT_SIZE, "arm64");
    for (size_t i = 0; i < sizeof sets / sizeof *sets && size < PROCESSOR_TEXT_SIZE; i++)
        if (getauxval(sets[i].word) >> sets[i].bit & 1)
            size += (size_t)snprintf(text + size, PROCESSOR_TEXT_SIZE - size, " %s", sets[i].name);
}
