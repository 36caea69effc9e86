#include "base/number.h"

bool inl_parse_u64(struct span text, unsigned radix, uint64_t *value)
{
    size_t at = 0;
    if (inl_has_hex_prefix(text)) {
        at = 2;
        radix = 16;
    }
    uint64_t sum = 0;
    for (; at < text.size; at++) {
        unsigned digit = inl_digit(text.data[at]);
        if (digit >= radix || __builtin_mul_overflow(sum, radix, &sum) ||
            __builtin_add_overflow(sum, digit, &sum))
            return false;
    }
    *value = sum;
    return text.size > 0;
}

bool inl_parse_u32(struct span text, unsigned radix, uint32_t *value)
{
    uint64_t wide = 0;
    if (!inl_parse_u64(text, radix, &wide) || wide > UINT32_MAX)
        return false;
    *value = (uint32_t)wide;
    return true;
}
