/*
 * Examining 32 bytes of text at once, with AVX2 or with two of the vectors of simd.h. Bit i of a mask stands
 * for byte i.
 *
 * Code that uses these is written once, as inline functions that pass `enum vectors` down. It has an entry
 * point for each kind, where that argument is a constant, and the one for AVX2 is marked WITH_AVX2. So the
 * choice is made once, outside the loops, and needs neither compiler flags nor help from the dynamic linker.
 */
#ifndef INLAY_BASE_WIDE_H
#define INLAY_BASE_WIDE_H

#include "base/number.h"
#include "base/simd.h"

enum { WIDE = 2 * LANES };

enum vectors { VECTORS_BASIC, VECTORS_AVX2 };

#if defined(__x86_64__) && !defined(INLAY_PORTABLE)
#include <immintrin.h>

#define AVX2_TARGET __attribute__((target("avx2,bmi,bmi2")))
#define WITH_AVX2 AVX2_TARGET __attribute__((flatten))
#define RETURN_IF_AVX2(vectors, result)                                                                      \
    if ((vectors) == VECTORS_AVX2)                                                                           \
    return result

static inline enum vectors best_vectors(void)
{
    bool has_all =
        __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
    return has_all ? VECTORS_AVX2 : VECTORS_BASIC;
}

AVX2_TARGET static inline __m256i avx2_load(const char *at)
{
    return _mm256_loadu_si256((const __m256i *)(const void *)at);
}

AVX2_TARGET static inline uint32_t avx2_same(const char *a, const char *b)
{
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(avx2_load(a), avx2_load(b)));
}

AVX2_TARGET static inline uint32_t avx2_are(const char *at, char byte)
{
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(avx2_load(at), _mm256_set1_epi8(byte)));
}

/* Each byte's low four bits select the one special byte that it could be. "\" has the same four as "<". */
AVX2_TARGET static inline uint32_t avx2_special(const char *at)
{
    const __m256i specials =
        _mm256_setr_epi8(0, 0, 0, 0, 0, 0, '&', 0, 0, 0, 0, 0, '<', '\r', 0, 0, /* twice */
                         0, 0, 0, 0, 0, 0, '&', 0, 0, 0, 0, 0, '<', '\r', 0, 0);
    __m256i bytes = avx2_load(at);
    return (uint32_t)_mm256_movemask_epi8(
        _mm256_or_si256(_mm256_cmpeq_epi8(_mm256_shuffle_epi8(specials, bytes), bytes),
                        _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8('\\'))));
}

/* Converts 16 bytes as if all were digits. A byte is a digit if its value is spelled that way in either case.
 */
AVX2_TARGET static inline bool avx2_hex(const char *at, size_t digits, uint64_t *value)
{
    __m128i bytes = lanes_load(at);
    __m128i is_letter = _mm_cmpgt_epi8(bytes, _mm_set1_epi8('9'));
    __m128i values =
        _mm_and_si128(_mm_add_epi8(bytes, _mm_and_si128(is_letter, _mm_set1_epi8(9))), _mm_set1_epi8(0x0f));
    uint32_t valid = lanes_marked(
        lanes_or(lanes_mark_equal(bytes, _mm_shuffle_epi8(lanes_load("0123456789abcdef"), values)),
                 lanes_mark_equal(bytes, _mm_shuffle_epi8(lanes_load("0123456789ABCDEF"), values))));
    __m128i pairs = _mm_maddubs_epi16(values, _mm_set1_epi16(0x0110));
    *value =
        __builtin_bswap64((uint64_t)_mm_cvtsi128_si64(_mm_packus_epi16(pairs, pairs))) >> (64 - 4 * digits);
    return (valid & lanes_below(digits)) == lanes_below(digits);
}

#else

#define WITH_AVX2
#define RETURN_IF_AVX2(vectors, result) (void)(vectors)

static inline enum vectors best_vectors(void)
{
    return VECTORS_BASIC;
}

#endif

/* The bytes that are the same in both places. */
INL_INLINE uint32_t wide_same(enum vectors vectors, const char *a, const char *b)
{
    RETURN_IF_AVX2(vectors, avx2_same(a, b));
    return lanes_equal(lanes_load(a), lanes_load(b)) |
           lanes_equal(lanes_load(a + LANES), lanes_load(b + LANES)) << LANES;
}

INL_INLINE uint32_t wide_are(enum vectors vectors, const char *at, char byte)
{
    RETURN_IF_AVX2(vectors, avx2_are(at, byte));
    return lanes_are(lanes_load(at), (uint8_t)byte) | lanes_are(lanes_load(at + LANES), (uint8_t)byte)
                                                          << LANES;
}

INL_INLINE uint32_t lanes_special(const char *at)
{
    lanes window = lanes_load(at);
    lanes markup = lanes_or(lanes_mark(window, '<'), lanes_mark(window, '&'));
    lanes escapes = lanes_or(lanes_mark(window, '\\'), lanes_mark(window, '\r'));
    return lanes_marked(lanes_or(lanes_or(markup, escapes), lanes_mark(window, '\0')));
}

/* The bytes that do not stand for themselves in a value: "<", "&", "\", CR and NUL. */
INL_INLINE uint32_t wide_special(enum vectors vectors, const char *at)
{
    RETURN_IF_AVX2(vectors, avx2_special(at));
    return lanes_special(at) | lanes_special(at + LANES) << LANES;
}

/* Reads exactly 8 or 16 hex digits. 16 bytes must be readable either way. */
INL_INLINE bool wide_hex(enum vectors vectors, const char *at, size_t digits, uint64_t *value)
{
    RETURN_IF_AVX2(vectors, avx2_hex(at, digits, value));
    uint32_t high = 0, low = 0;
    bool has_letter = false;
    bool is_hex = (digits == 8 || inl_parse_eight_hex(at, &high, &has_letter)) &&
                  inl_parse_eight_hex(at + digits - 8, &low, &has_letter);
    *value = (uint64_t)high << 32 | low;
    return is_hex;
}

#endif
