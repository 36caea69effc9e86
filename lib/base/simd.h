/*
 * Comparing 16 bytes at once, with SSE2, with NEON or in portable C. A comparison marks a byte by its top
 * bit, and bit i of a mask stands for byte i. This is the only file that knows which of the three is in use.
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

static inline lanes lanes_mark_equal(lanes a, lanes b)
{
    return _mm_cmpeq_epi8(a, b);
}

static inline lanes lanes_or(lanes a, lanes b)
{
    return _mm_or_si128(a, b);
}

static inline uint32_t lanes_marked(lanes marks)
{
    return (uint32_t)_mm_movemask_epi8(marks);
}

#elif defined(__AARCH64EL__) && defined(__ARM_NEON) && !defined(INLAY_PORTABLE)
#include <arm_neon.h>

typedef uint8x16_t lanes;

static inline lanes lanes_load(const void *bytes)
{
    return vld1q_u8((const uint8_t *)bytes);
}

static inline lanes lanes_of(uint8_t byte)
{
    return vdupq_n_u8(byte);
}

static inline lanes lanes_mark_equal(lanes a, lanes b)
{
    return vceqq_u8(a, b);
}

static inline lanes lanes_or(lanes a, lanes b)
{
    return vorrq_u8(a, b);
}

/*
 * NEON has no instruction for this. A marked byte has all its bits set, and keeps the one for its place in
 * its half. Bytes i and i + 8 then make one 16-bit number, and the eight numbers are added up.
 */
static inline uint32_t lanes_marked(lanes marks)
{
    lanes bits = vandq_u8(marks, vreinterpretq_u8_u64(vdupq_n_u64(UINT64_C(0x8040201008040201))));
    return vaddvq_u16(vreinterpretq_u16_u8(vzip1q_u8(bits, vextq_u8(bits, bits, 8))));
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

static inline uint64_t mark_zero_bytes(uint64_t word)
{
    const uint64_t low_bits = UINT64_C(0x7f7f7f7f7f7f7f7f);
    return ~(((word & low_bits) + low_bits) | word | low_bits);
}

static inline lanes lanes_mark_equal(lanes a, lanes b)
{
    return (lanes){mark_zero_bytes(a.low ^ b.low), mark_zero_bytes(a.high ^ b.high)};
}

static inline lanes lanes_or(lanes a, lanes b)
{
    return (lanes){a.low | b.low, a.high | b.high};
}

/* The multiplication gathers the eight top bits into the highest byte. */
static inline uint32_t gather_marks(uint64_t marks)
{
    return (uint32_t)(((marks >> 7) * UINT64_C(0x0102040810204080)) >> 56);
}

static inline uint32_t lanes_marked(lanes marks)
{
    return gather_marks(marks.low) | gather_marks(marks.high) << 8;
}

#endif

static inline uint32_t lanes_equal(lanes a, lanes b)
{
    return lanes_marked(lanes_mark_equal(a, b));
}

static inline lanes lanes_mark(lanes bytes, uint8_t byte)
{
    return lanes_mark_equal(bytes, lanes_of(byte));
}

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
