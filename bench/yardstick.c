#include "yardstick.h"

#include "cli/exit.h"
#include "measure.h"
#include "scratch.h"

#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

/* Defines a function that counts with vectors of `width` bytes. Each byte of `counts` holds up to 255. */
#define DEFINE_COUNTER(name, width)                                                                          \
    static size_t name(const char *text, size_t size)                                                        \
    {                                                                                                        \
        typedef uint8_t vector __attribute__((vector_size(width)));                                          \
        enum { STEPS = 248 };                                                                                \
        size_t angles = 0, at = 0;                                                                           \
        while (size - at >= STEPS * sizeof(vector)) {                                                        \
            vector bytes, counts = {0};                                                                      \
            _Pragma("GCC unroll 4") for (int step = 0; step < STEPS; step++, at += sizeof bytes)             \
            {                                                                                                \
                memcpy(&bytes, text + at, sizeof bytes);                                                     \
                counts -= (vector)(bytes == '<');                                                            \
            }                                                                                                \
            for (size_t lane = 0; lane < sizeof counts; lane++)                                              \
                angles += counts[lane];                                                                      \
        }                                                                                                    \
        for (; at < size; at++)                                                                              \
            angles += text[at] == '<';                                                                       \
        return angles;                                                                                       \
    }

DEFINE_COUNTER(count_by_16, 16)
#ifdef __x86_64__
__attribute__((target("avx2"))) DEFINE_COUNTER(count_by_32, 32)
#endif

    static size_t count_angles(const char *text, size_t size)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2"))
        return count_by_32(text, size);
#endif
    return count_by_16(text, size);
}

struct yardstick yardstick_open(const char *path)
{
    FILE *file = scratch_open(path, "re");
    struct stat status;
    void *text = fstat(fileno(file), &status) == 0
                     ? mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, fileno(file), 0)
                     : MAP_FAILED;
    if (text == MAP_FAILED)
        cli_die("cannot map the XML");
    fclose(file);
    return (struct yardstick){text, (size_t)status.st_size, count_by_16(text, (size_t)status.st_size)};
}

void yardstick_close(struct yardstick *yardstick)
{
    munmap((void *)yardstick->text, yardstick->size);
}

double yardstick_milliseconds(void *state)
{
    const struct yardstick *yardstick = state;
    double start = seconds_now();
    size_t angles = count_angles(yardstick->text, yardstick->size);
    double seconds = seconds_now() - start;
    if (angles != yardstick->angles)
        cli_die("two counts of the same file differ");
    return 1e3 * seconds;
}
