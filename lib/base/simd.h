/*
 * Comparing 16 bytes at once, with SSE2 or in portable C. Bit i of a result stands for byte i. This is the
 * only file that knows which of the two is in use.
 */
#ifndef INLAY_BASE_SIMD_H
#define INLAY_BASE_SIMD_H

#include <stdint.h>
#include <string.h>

enum { LANES = 16, ALL_LANES = 0xffff };

#if defined(__SSE2__) && !defined(INLAY_PORTABLE)
#include <emmintrin.h>

typedef __m128i lanes;

static inline lanes lanes_load(const void *bytes)
{
    return _mm_loadu_si128((const __m128i *)bytes);
}

static inline lanes lanes_of(uint8_t byte)
{
    return _mm_set1_epi32((int)(byte * 0x01010101U));
}

static inline uint32_t lanes_equal(lanes a, lanes b)
{
    return (uint32_t)_mm_movemask_epi8(_mm_cmpeq_epi8(a, b));
}

#else

typedef struct {
    uint64_t low, high;
} lanes;

static inline lanes lanes_load(const void *bytes)
{
    lanes loaded;
    memcpy(&loaded, bytes, sizeof loaded);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    loaded = (lanes){__builtin_bswap64(loaded.low), __builtin_bswap64(loaded.high)};
#endif
    return loaded;
}

static inline lanes lanes_of(uint8_t byte)
{
    uint64_t word = byte * UINT64_C(0x0101010101010101);
    return (lanes){word, word};
}

static inline uint32_t zero_bytes(uint64_t word)
{
    const uint64_t low_bits = UINT64_C(0x7f7f7f7f7f7f7f7f);
    uint64_t top_bit_if_zero = ~(((word & low_bits) + low_bits) | word | low_bits);
    /* The multiplication gathers the eight top bits into the highest byte. */
    return (uint32_t)(((top_bit_if_zero >> 7) * UINT64_C(0x0102040810204080)) >> 56);
}

static inline uint32_t lanes_equal(lanes a, lanes b)
{
    return zero_bytes(a.low ^ b.low) | zero_bytes(a.high ^ b.high) << 8;
}

#endif

static inline uint32_t lanes_are(lanes bytes, uint8_t byte)
{
    return lanes_equal(bytes, lanes_of(byte));
}

/* `mask` is not 0. */
static inline uint32_t first_lane(uint32_t mask)
{
    return (uint32_t)__builtin_ctz(mask);
}

/* The first `count` lanes, up to 31. */
static inline uint32_t lanes_below(size_t count)
{
    return (UINT32_C(1) << count) - 1;
}

#endif
