/* Strict parsing of unsigned numbers. Only digits are accepted, and overflow is an error. */
#ifndef INLAY_BASE_NUMBER_H
#define INLAY_BASE_NUMBER_H

#include <endian.h>

#include "base/buffer.h"

/* The value of a hex digit, or 16 and up for any other byte. */
static inline unsigned inl_digit(char c)
{
    unsigned decimal = (unsigned char)c - (unsigned)'0';
    unsigned letter = ((unsigned char)c | 0x20U) - (unsigned)'a';
    return decimal < 10 ? decimal : letter < 6 ? letter + 10 : 16;
}

static inline bool inl_has_hex_prefix(struct span text)
{
    return text.size > 2 && text.data[0] == '0' && (text.data[1] | 0x20) == 'x';
}

/* Reads `text` in `radix` (10 or 16), or in hex after a 0x prefix. */
bool inl_parse_u64(struct span text, unsigned radix, uint64_t *value);
bool inl_parse_u32(struct span text, unsigned radix, uint32_t *value);

#define EACH_BYTE(byte) ((byte)*UINT64_C(0x0101010101010101))

/*
 * Sets the top bit of each byte whose value is from `low` to `high`. No byte of the input may have its top
 * bit set.
 */
static inline uint64_t inl_bytes_between(uint64_t bytes, uint8_t low, uint8_t high)
{
    return (bytes + EACH_BYTE(0x80U - low)) & ~(bytes + EACH_BYTE(0x7fU - high)) & EACH_BYTE(0x80);
}

/* Reads exactly eight hex digits, all at once, and says whether any is a letter. */
static inline bool inl_parse_eight_hex(const char *text, uint32_t *value, bool *has_letter)
{
    uint64_t bytes;
    memcpy(&bytes, text, sizeof bytes);
    bytes = be64toh(bytes);
    uint64_t letters = inl_bytes_between(bytes | EACH_BYTE(0x20), 'a', 'f');
    if ((bytes & EACH_BYTE(0x80)) || (letters | inl_bytes_between(bytes, '0', '9')) != EACH_BYTE(0x80))
        return false;
    uint64_t digits = (bytes & EACH_BYTE(0x0f)) + (letters >> 7) * 9;
    digits = (digits | digits >> 4) & UINT64_C(0x00ff00ff00ff00ff);
    digits = (digits | digits >> 8) & UINT64_C(0x0000ffff0000ffff);
    *value = (uint32_t)(digits | digits >> 16);
    *has_letter = letters != 0;
    return true;
}

/* Reads the decimal digits at the start of eight bytes, all at once. Returns how many there are. */
static inline size_t inl_parse_short_decimal(const char *text, uint32_t *value)
{
    uint64_t bytes;
    memcpy(&bytes, text, sizeof bytes);
    uint64_t digits = le64toh(bytes) ^ EACH_BYTE('0');
    /* A carry out of a byte spoils only later ones, and that byte is no digit. */
    uint64_t others = ((digits + EACH_BYTE(0x80 - 10)) | digits) & EACH_BYTE(0x80);
    size_t size = others ? (size_t)__builtin_ctzll(others) / 8 : sizeof bytes;
    if (size == 0)
        return 0;
    digits <<= 64 - 8 * size;
    digits = (digits * (10 << 8 | 1) >> 8) & UINT64_C(0x00ff00ff00ff00ff);
    digits = (digits * (100 << 16 | 1) >> 16) & UINT64_C(0x0000ffff0000ffff);
    *value = (uint32_t)(digits * (UINT64_C(10000) << 32 | 1) >> 32);
    return size;
}

#endif
