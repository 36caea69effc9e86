#include "coreclr/arch/arch.h"

#include <cpuid.h>
#include <stdint.h>
#include <stdio.h>

/* The registers in which cpuid reports the sets, by leaf and subleaf. */
enum word { LEAF_1_ECX, LEAF_7_EBX, LEAF_7_ECX, LEAF_7_EDX, LEAF_7_1_EAX, LEAF_7_1_EDX, EXTENDED_ECX, WORDS };

/* The bits of XCR0 that show that the kernel saves the registers of a set. */
enum { ANY = 0, YMM = 0x6, ZMM = 0xe6, APX = 1 << 19 };

/*
 * The names are those of /proc/cpuinfo, where it has a clear one. A recording is compared by them, so a set
 * that is added here would look missing from every older recording.
 */
static const struct {
    const char *name;
    enum word word;
    unsigned bit;
    uint32_t registers;
} sets[] = {
    {"sse3", LEAF_1_ECX, 0, ANY},
    {"ssse3", LEAF_1_ECX, 9, ANY},
    {"sse4_1", LEAF_1_ECX, 19, ANY},
    {"sse4_2", LEAF_1_ECX, 20, ANY},
    {"popcnt", LEAF_1_ECX, 23, ANY},
    {"movbe", LEAF_1_ECX, 22, ANY},
    {"aes", LEAF_1_ECX, 25, ANY},
    {"pclmulqdq", LEAF_1_ECX, 1, ANY},
    {"lzcnt", EXTENDED_ECX, 5, ANY},
    {"bmi1", LEAF_7_EBX, 3, ANY},
    {"bmi2", LEAF_7_EBX, 8, ANY},
    {"sha_ni", LEAF_7_EBX, 29, ANY},
    {"gfni", LEAF_7_ECX, 8, ANY},
    {"waitpkg", LEAF_7_ECX, 5, ANY},
    {"serialize", LEAF_7_EDX, 14, ANY},
    {"avx", LEAF_1_ECX, 28, YMM},
    {"avx2", LEAF_7_EBX, 5, YMM},
    {"fma", LEAF_1_ECX, 12, YMM},
    {"vaes", LEAF_7_ECX, 9, YMM},
    {"vpclmulqdq", LEAF_7_ECX, 10, YMM},
    {"avx_vnni", LEAF_7_1_EAX, 4, YMM},
    {"avx_ifma", LEAF_7_1_EAX, 23, YMM},
    {"avx_vnni_int8", LEAF_7_1_EDX, 4, YMM},
    {"avx_vnni_int16", LEAF_7_1_EDX, 10, YMM},
    {"avx512f", LEAF_7_EBX, 16, ZMM},
    {"avx512bw", LEAF_7_EBX, 30, ZMM},
    {"avx512cd", LEAF_7_EBX, 28, ZMM},
    {"avx512dq", LEAF_7_EBX, 17, ZMM},
    {"avx512vl", LEAF_7_EBX, 31, ZMM},
    {"avx512ifma", LEAF_7_EBX, 21, ZMM},
    {"avx512vbmi", LEAF_7_ECX, 1, ZMM},
    {"avx512_vbmi2", LEAF_7_ECX, 6, ZMM},
    {"avx512_vnni", LEAF_7_ECX, 11, ZMM},
    {"avx512_bitalg", LEAF_7_ECX, 12, ZMM},
    {"avx512_vpopcntdq", LEAF_7_ECX, 14, ZMM},
    {"avx512_vp2intersect", LEAF_7_EDX, 8, ZMM},
    {"avx10", LEAF_7_1_EDX, 19, ZMM},
    {"apx", LEAF_7_1_EDX, 21, APX},
};

/* A leaf that the processor lacks leaves its words as they are. */
static void read_words(unsigned words[WORDS])
{
    unsigned unused, last_subleaf = 0;
    __get_cpuid(1, &unused, &unused, &words[LEAF_1_ECX], &unused);
    __get_cpuid_count(7, 0, &last_subleaf, &words[LEAF_7_EBX], &words[LEAF_7_ECX], &words[LEAF_7_EDX]);
    if (last_subleaf >= 1)
        __get_cpuid_count(7, 1, &words[LEAF_7_1_EAX], &unused, &unused, &words[LEAF_7_1_EDX]);
    __get_cpuid(0x80000001, &unused, &unused, &words[EXTENDED_ECX], &unused);
}

static uint32_t saved_registers(const unsigned words[WORDS])
{
    uint32_t low = 0, high = 0;
    if (words[LEAF_1_ECX] & bit_OSXSAVE)
        __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}

void arch_describe_processor(char text[PROCESSOR_TEXT_SIZE])
{
    unsigned words[WORDS] = {0};
    read_words(words);
    uint32_t saved = saved_registers(words);
    size_t size = (size_t)snprintf(text, PROCESSOR_TEXT_SIZE, "x64");
    for (size_t i = 0; i < sizeof sets / sizeof *sets && size < PROCESSOR_TEXT_SIZE; i++)
        if (words[sets[i].word] >> sets[i].bit & 1 && (saved & sets[i].registers) == sets[i].registers)
            size += (size_t)snprintf(text + size, PROCESSOR_TEXT_SIZE - size, " %s", sets[i].name);
}
